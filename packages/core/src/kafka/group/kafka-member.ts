import { abortable, sleep, systemClock } from '../../clock.js';
import { hasCode, integerOption, isRetriable, MillraceError } from '../../errors.js';
import { partitionKey, type TopicPartition } from '../../records/message.js';
import { sharedController } from '../../signals.js';
import { ASSIGNORS, isCooperative } from '../../transport/assignors.js';
import type {
  Commit,
  GroupListener,
  GroupMember,
  GroupOptions,
  MemberIdentity,
} from '../../transport/transport.js';
import type { Cluster } from '../cluster.js';
import { closedError } from '../network/connection-errors.js';
import { Lane } from '../network/lane.js';
import { Heartbeat, LeaveGroup } from '../protocol/apis.js';
import { accepted, isBrokerError } from '../protocol/broker-errors.js';
import { nameOf } from '../protocol/topic-lists.js';
import { pauseBeforeRetry, retryDelayMs } from '../retry.js';
import { commitRefused, groupKey, isFencedOff } from './commits.js';
import type { MemberAssignment, PartitionCounts } from './consumer-protocol.js';
import { commitOnce } from './member-commit.js';
import { countPartitions, Rebalancer, type Terms } from './rebalancer.js';

const MAX_HEARTBEAT_INTERVAL_MS = 1000;
const PARTITION_CHECK_INTERVAL_MS = 3000;

/** A member of a consumer group, by Kafka's classic protocol. */
export class KafkaMember implements GroupMember {
  /** Ends after `membership`, once the group has been told. */
  readonly lifetime = sharedController();
  private readonly membership = sharedController();
  private readonly cluster: Cluster;
  private readonly terms: Terms;
  private readonly listener: GroupListener;
  private readonly rebalancer: Rebalancer;
  private readonly heartbeatLane: Lane;
  private readonly commitLane: Lane;
  private readonly owned = new Map<string, TopicPartition>();
  private topics: readonly string[];
  private memberId = '';
  private generation = -1;
  /** Outlasts a loss. A join that reports it differs from the one before, so it starts a new one. */
  private latestGeneration = -1;
  /** A commit of this generation may still be on its way. */
  private fencedGeneration = -1;
  /** The partition counts that the group's assignment was made from, as far as we know them. */
  private basis: PartitionCounts | undefined;
  /** Stands for one stretch between rebalances. Missing from a join until its assignment. */
  private spell: object | undefined;
  private mustRejoin = true;
  private hasBeenAssigned = false;
  private heardAt = 0;
  private wake: (() => void) | undefined;
  private interruptRevocation: (() => void) | undefined;
  private leaving: Promise<void> | undefined;

  constructor(cluster: Cluster, options: GroupOptions, listener: GroupListener) {
    this.cluster = cluster;
    this.terms = toTerms(options);
    this.topics = [...new Set(options.topics)];
    this.listener = listener;
    this.rebalancer = new Rebalancer(cluster, this.terms);
    this.heartbeatLane = new Lane(cluster.dialer);
    this.commitLane = new Lane(cluster.dialer);
    this.membership.signal.addEventListener('abort', () => this.rebalancer.lane.close());
    this.lifetime.signal.addEventListener('abort', () => {
      this.membership.abort(closedError());
      this.heartbeatLane.close();
      this.commitLane.close();
    });
    for (const loop of [this.keepJoined(), this.keepBeating(), this.watchPartitions()]) {
      loop.catch((error: unknown) => this.fail(error));
    }
  }

  async commit(commits: readonly Commit[]): Promise<void> {
    const { spell, generation } = this;
    const signer = (): MemberIdentity => this.signerOf(commits, generation);
    try {
      await commitOnce(this.cluster, this.commitLane, commits, signer);
    } catch (error) {
      // The refusal is news of the group, a little sooner than a heartbeat would bring it.
      const { cause } = error as Error;
      if (isFencedOff(cause) && spell && spell === this.spell) this.heed(cause);
      throw error;
    }
  }

  // It keeps its id. Asking for a new one stalls the group for a session if the reply is lost.
  fence(): void {
    this.fencedGeneration = this.latestGeneration;
    this.lose();
  }

  subscribe(topics: readonly string[]): void {
    this.topics = [...new Set(topics)];
    this.rejoin();
  }

  identity(): MemberIdentity {
    const { groupId, instanceId } = this.terms;
    const identity = { groupId, memberId: this.memberId, generation: this.generation };
    return instanceId === undefined ? identity : { ...identity, instanceId };
  }

  leave(signal?: AbortSignal): Promise<void> {
    this.membership.abort(closedError());
    const stop = (): void => this.lifetime.abort(closedError());
    return abortable((this.leaving ??= this.sayGoodbye()), signal).then(stop, stop);
  }

  private async keepJoined(): Promise<void> {
    const { signal } = this.membership;
    for (let attempt = 1; ;) {
      while (!this.mustRejoin)
        await abortable(new Promise<void>((wake) => (this.wake = wake)), signal);
      try {
        await this.rebalance();
        attempt = 1;
      } catch (error) {
        signal.throwIfAborted();
        this.mustRejoin = true;
        if (isFencedOff(error)) {
          this.heed(error);
          // Once is the way of a busy group. Over and over must not become a tight loop.
          if (attempt++ > 1) await pauseBeforeRetry(1, signal);
        } else if (isRetriable(error)) {
          this.listener.onRetry?.(error, attempt);
          await pauseBeforeRetry(attempt++, signal);
        } else {
          throw error;
        }
      }
    }
  }

  private async rebalance(): Promise<void> {
    const { signal } = this.membership;
    if (!isCooperative(this.terms.assignors)) await this.revoke([...this.owned.values()]);
    signal.throwIfAborted();
    this.spell = undefined;
    this.mustRejoin = false;
    const { topics, memberId, fencedGeneration, latestGeneration: generation } = this;
    const subscription = { topics, owned: [...this.owned.values()], generation };
    let joined = await this.rebalancer.join(memberId, subscription);
    if (joined.error)
      joined = await this.rebalancer.join((this.memberId = joined.memberId), subscription);
    this.memberId = accepted(
      joined,
      `give this member an id in group ${this.terms.groupId}`,
    ).memberId;
    if (joined.memberId === memberId && joined.generation === fencedGeneration) {
      // Kafka never does this, but a broker that only resembles it might. A new id forces the issue.
      this.memberId = '';
      this.lose();
      return;
    }
    this.generation = this.latestGeneration = joined.generation;
    this.heardAt = performance.now();
    const assignment = await this.rebalancer.sync(this.identity(), joined);
    signal.throwIfAborted();
    // It was lost meanwhile, and is about to join again.
    if (this.generation < 0) return;
    await this.adopt(assignment, topics);
    this.rebalancer.lane.hangUp();
  }

  private async adopt(
    { assigned, basis }: MemberAssignment,
    topics: readonly string[],
  ): Promise<void> {
    const spell = (this.spell = {});
    this.basis = basis;
    this.heardAt = performance.now();
    // A static member that restarts is handed its old assignment, even if its topics have changed.
    if (this.terms.instanceId !== undefined && !this.hasBeenAssigned) {
      const covered = new Set(basis?.keys() ?? assigned.map(({ topic }) => topic));
      const isStale = assigned.some(({ topic }) => !topics.includes(topic));
      if (isStale || topics.some((topic) => !covered.has(topic))) this.mustRejoin = true;
    }
    this.hasBeenAssigned = true;

    const wanted = assigned.filter(({ topic }) => topics.includes(topic));
    const kept = new Set(wanted.map(partitionKey));
    const moving = [...this.owned]
      .filter(([key]) => !kept.has(key))
      .map(([, partition]) => partition);
    if (moving.length > 0) {
      // Their next owner gets them in the rebalance that follows.
      this.mustRejoin = true;
      await this.revoke(moving);
      if (this.spell !== spell || this.membership.signal.aborted) return;
    }
    const added = wanted.filter((partition) => !this.owned.has(partitionKey(partition)));
    for (const partition of added) this.owned.set(partitionKey(partition), partition);
    this.listener.onAssigned(added);
  }

  private async revoke(partitions: readonly TopicPartition[]): Promise<void> {
    if (partitions.length === 0 || this.membership.signal.aborted) return;
    const interrupted = new Promise<void>((resolve) => (this.interruptRevocation = resolve));
    await abortable(
      Promise.race([this.listener.onRevoked(partitions), interrupted]),
      this.membership.signal,
    );
    for (const partition of partitions) this.owned.delete(partitionKey(partition));
  }

  private async keepBeating(): Promise<void> {
    const { signal } = this.membership;
    const { groupId, sessionTimeoutMs } = this.terms;
    const intervalMs = Math.min(sessionTimeoutMs / 4, MAX_HEARTBEAT_INTERVAL_MS);
    for (let failures = 0, sentAt = performance.now(); ;) {
      const delayMs =
        failures > 0 ? retryDelayMs(failures) : sentAt + intervalMs - performance.now();
      await sleep(systemClock, Math.min(delayMs, intervalMs), signal);
      sentAt = performance.now();
      const { spell } = this;
      if (this.generation < 0) continue;
      try {
        await this.cluster.atCoordinator(groupKey(groupId), async (address) => {
          const reply = await this.heartbeatLane.send(address, Heartbeat, this.identity());
          accepted(reply, `keep this member in group ${groupId}`);
        });
      } catch (error) {
        signal.throwIfAborted();
        if (isRetriable(error)) {
          this.listener.onRetry?.(error, ++failures);
          if (performance.now() - this.heardAt > sessionTimeoutMs) this.lose();
          continue;
        }
        if (!isFencedOff(error) && !hasCode(error, 'MEMBER_FENCED')) throw error;
        // During a rebalance it only keeps the session alive. The join brings the news.
        if (spell && spell === this.spell) this.heed(error);
      }
      failures = 0;
      this.heardAt = Math.max(sentAt, this.heardAt);
    }
  }

  private async watchPartitions(): Promise<void> {
    for (;;) {
      await sleep(systemClock, PARTITION_CHECK_INTERVAL_MS, this.membership.signal);
      const { spell, basis } = this;
      if (!spell || !basis) continue;
      // Heartbeats report an outage. A count that falls is stale news or a deleted topic.
      const counts = await countPartitions(this.cluster, basis.keys()).catch(() => basis);
      const hasGrown = [...counts].some(([topic, count]) => count > (basis.get(topic) ?? 0));
      if (hasGrown && spell === this.spell) this.rejoin();
    }
  }

  /** Acts on what the coordinator says of this member's standing. */
  private heed(error: unknown): void {
    if (hasCode(error, 'MEMBER_FENCED')) return this.fail(error);
    if (isBrokerError(error, 'UNKNOWN_MEMBER_ID')) this.memberId = '';
    if (isBrokerError(error, 'REBALANCE_IN_PROGRESS')) this.rejoin();
    else this.lose();
  }

  private rejoin(): void {
    this.mustRejoin = true;
    this.wake?.();
  }

  private lose(): void {
    const lost = [...this.owned.values()];
    this.owned.clear();
    this.spell = undefined;
    this.generation = -1;
    this.interruptRevocation?.();
    this.rejoin();
    if (lost.length > 0 && !this.membership.signal.aborted) this.listener.onLost(lost);
  }

  private fail(error: unknown): void {
    if (this.membership.signal.aborted) return;
    this.membership.abort(error);
    this.listener.onError(error as Error);
  }

  private signerOf(commits: readonly Commit[], generation: number): MemberIdentity {
    const { groupId } = this.terms;
    if (this.membership.signal.aborted) throw commitRefused(groupId, 'this member has left it.');
    if (this.generation < 0) throw commitRefused(groupId, 'this member is joining it.');
    // While the commit waited for its connection, a partition may have gone and come back.
    if (generation !== this.generation) throw commitRefused(groupId, 'it has rebalanced.');
    // The coordinator checks the generation, but not who owns a partition.
    const foreign = commits.find((commit) => !this.owned.has(partitionKey(commit)));
    if (foreign) throw commitRefused(groupId, `this member does not own ${nameOf(foreign)}.`);
    return this.identity();
  }

  private async sayGoodbye(): Promise<void> {
    const { cluster, memberId } = this;
    const { groupId, instanceId, sessionTimeoutMs } = this.terms;
    if (instanceId !== undefined || memberId === '') return;
    // On the commits' connection, so that it cannot overtake one.
    const send = async (address: string): Promise<void> => {
      const reply = await this.commitLane.send(address, LeaveGroup, { groupId, memberId });
      accepted(reply, `let this member leave group ${groupId}`);
    };
    const retry = { timeoutMs: sessionTimeoutMs, signal: this.lifetime.signal };
    await cluster.retry(() => cluster.atCoordinator(groupKey(groupId), send), retry);
  }
}

function toTerms(options: GroupOptions): Terms {
  const { groupId, instanceId, assignors = ['cooperative-sticky'] } = options;
  const { sessionTimeoutMs = 30_000, rebalanceTimeoutMs = 60_000 } = options;
  if (assignors.length === 0 || assignors.some((assignor) => !ASSIGNORS.includes(assignor))) {
    throw new MillraceError(
      'INVALID_OPTION',
      `assignors must list some of ${ASSIGNORS.join(', ')}.`,
    );
  }
  return {
    groupId,
    instanceId,
    assignors,
    sessionTimeoutMs: integerOption('sessionTimeoutMs', sessionTimeoutMs),
    rebalanceTimeoutMs: integerOption('rebalanceTimeoutMs', rebalanceTimeoutMs),
  };
}
