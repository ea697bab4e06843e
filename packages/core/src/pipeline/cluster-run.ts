import { sleep } from '../clock.js';
import { isRetriable } from '../errors.js';
import { partitionKey, type TopicPartition } from '../records/message.js';
import { sharedController, withDeadline } from '../signals.js';
import type { GroupMember } from '../transport/transport.js';
import { Assignment } from './assignment.js';
import type { Cluster } from './cluster.js';
import { Committer } from './committer.js';
import type { PartitionStats } from './events.js';
import type { Monitor } from './monitor.js';
import type { Settings } from './options.js';

const LEAVE_TIMEOUT_MS = 2000;
const REBALANCE_MARGIN_MS = 30_000;
const OTHER_MEMBERS_POLL_MS = 250;
const LAG_REFRESH_MS = 5000;

export interface ClusterRunOptions {
  cluster: Cluster;
  settings: Settings;
  monitor: Monitor;
  budgetBytes: number;
  untilCaughtUp: boolean;
  /** Aborts when the run should flush and end. */
  stopping: AbortSignal;
  onError: (error: unknown) => void;
}

/** One run's membership of the group in one cluster. */
export class ClusterRun {
  /** The group has made its first assignment. */
  joined = false;
  private readonly options: ClusterRunOptions;
  private readonly assignment: Assignment;
  private readonly closed = sharedController();
  /** The end offsets seen at the start. */
  private readonly targets = new Map<string, TopicPartition & { offset: number }>();
  private latestOffsets = new Map<string, number>();
  private member: GroupMember | undefined;

  constructor(options: ClusterRunOptions) {
    this.options = options;
    const stopOffset = (id: TopicPartition, end: number): number => this.stopOffset(id, end);
    this.assignment = new Assignment({ ...options, stopOffset });
  }

  get bufferedBytes(): number {
    return this.assignment.memory.bytes;
  }

  stats(): PartitionStats[] {
    const now = this.options.monitor.clock.now();
    return this.assignment.partitions.map((partition) =>
      partition.stats(now, this.latestOffsets.get(partitionKey(partition.source)) ?? 0),
    );
  }

  /** Checks that the topics exist, and notes where they end. */
  async connect(): Promise<void> {
    const { transport, topics } = this.options.cluster;
    const descriptions = await Promise.all(topics.map((topic) => transport.describeTopic(topic)));
    if (!this.options.untilCaughtUp) return;
    const ids = descriptions.flatMap(({ topic, partitionCount }) =>
      Array.from({ length: partitionCount }, (_, partition) => ({ topic, partition })),
    );
    const ends = await transport.listOffsets(ids, 'latest');
    ids.forEach((id, i) => this.targets.set(partitionKey(id), { ...id, offset: ends[i] ?? 0 }));
  }

  /** Resolves once caught up, if that was asked for. Rejects when the run is stopping. */
  async work(): Promise<void> {
    const { monitor, stopping, untilCaughtUp } = this.options;
    stopping.throwIfAborted();
    this.join();
    this.refreshLag().catch(() => undefined);
    const { assignment } = this;
    for (;;) {
      const isDone = (): boolean => untilCaughtUp && this.joined && assignment.finished;
      await assignment.changed.until(isDone, stopping);
      const policy = { operation: 'connect', signal: stopping } as const;
      if (await monitor.retry(policy, () => this.othersAreCaughtUp())) return;
      await sleep(monitor.clock, OTHER_MEMBERS_POLL_MS, stopping);
    }
  }

  /** Flushes, commits and leaves. */
  async stop(): Promise<void> {
    await this.assignment.handOver(this.assignment.ids);
    this.closed.abort();
    const { member } = this;
    const { clock } = this.options.monitor;
    const leaving =
      member && withDeadline(clock, LEAVE_TIMEOUT_MS, (signal) => member.leave(signal));
    await Promise.all([leaving, this.assignment.close()]);
  }

  private join(): void {
    const { cluster, settings, monitor, stopping, onError } = this.options;
    const { groupId, sessionTimeoutMs, shutdownTimeoutMs } = settings;
    const { assignment } = this;
    const committer = new Committer({
      clock: monitor.clock,
      signal: this.closed.signal,
      send: (commits) => member.commit(commits),
      onRetry: monitor.retryListener('commit'),
      onFailure: (error) => this.onCommitFailure(member, error),
    });
    const rebalanceTimeoutMs = shutdownTimeoutMs + REBALANCE_MARGIN_MS;
    const member: GroupMember = cluster.transport.joinGroup(
      { groupId, topics: cluster.topics, sessionTimeoutMs, rebalanceTimeoutMs },
      {
        onAssigned: (partitions) => {
          if (stopping.aborted) return;
          this.joined = true;
          monitor.rebalances++;
          assignment.add(partitions, committer);
          monitor.emit('assigned', { partitions });
          assignment.changed.notify();
        },
        onRevoked: async (partitions) => {
          await assignment.handOver(partitions);
          monitor.emit('revoked', { partitions });
        },
        onLost: () => this.loseAll(),
        onError: (error) => {
          onError(error);
          this.loseAll();
        },
        onRetry: monitor.retryListener('group'),
      },
    );
    this.member = member;
  }

  /**
   * A commit of unknown outcome could land after a newer one and erase its intents. Only a new
   * generation shuts it out, after which the state is read afresh.
   */
  private onCommitFailure(member: GroupMember, error: unknown): void {
    const { monitor, onError } = this.options;
    if (this.closed.signal.aborted) return;
    if (isRetriable(error)) monitor.retryListener('commit')(error, 1);
    else onError(error);
    member.fence();
  }

  private loseAll(): void {
    const partitions = this.assignment.ids;
    this.assignment.abandon(partitions);
    if (partitions.length > 0) this.options.monitor.emit('lost', { partitions });
  }

  private stopOffset(id: TopicPartition, endOffset: number): number {
    if (!this.options.untilCaughtUp) return Infinity;
    const target = this.targets.get(partitionKey(id));
    // A log that has been truncated since the start may never reach its old end.
    if (target) target.offset = Math.min(target.offset, endOffset);
    return target?.offset ?? 0;
  }

  private async othersAreCaughtUp(): Promise<boolean> {
    const { cluster, settings } = this.options;
    const ours = new Set(this.assignment.ids.map(partitionKey));
    const theirs = [...this.targets.values()].filter((target) => !ours.has(partitionKey(target)));
    if (!this.assignment.finished) return false;
    if (theirs.length === 0) return true;
    const commits = await cluster.transport.committed(settings.groupId, theirs);
    return theirs.every((target, index) => (commits[index]?.offset ?? 0) >= target.offset);
  }

  /** Reads tell where the log ends, but a partition that waits for its sink is not read. */
  private async refreshLag(): Promise<void> {
    const { cluster, monitor, stopping } = this.options;
    for (;;) {
      await sleep(monitor.clock, LAG_REFRESH_MS, stopping);
      if (this.bufferedBytes === 0) continue;
      const { ids } = this.assignment;
      const ends = await cluster.transport.listOffsets(ids, 'latest').catch(() => []);
      this.latestOffsets = new Map(ids.map((id, index) => [partitionKey(id), ends[index] ?? 0]));
    }
  }
}
