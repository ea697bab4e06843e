import { partitionKey, type TopicPartition } from '../records/message.js';
import { isCooperative } from '../transport/assignors.js';
import type {
  Assignor,
  Commit,
  GroupListener,
  GroupMember,
  GroupOptions,
  MemberIdentity,
} from '../transport/transport.js';
import type { GroupCoordinator, GroupNews, Seat } from './group-coordinator.js';
import { closedError, type MemoryProcess } from './memory-process.js';

const DEFAULT_SESSION_TIMEOUT_MS = 30_000;
const DEFAULT_REBALANCE_TIMEOUT_MS = 60_000;

/** The client's side of a group. While its process runs, it counts as heartbeating. */
export class MemoryMember implements GroupMember {
  private readonly assignors: readonly Assignor[];
  private readonly sessionTimeoutMs: number;
  private readonly rebalanceTimeoutMs: number;
  private readonly owned = new Map<string, TopicPartition>();
  private readonly ending = new AbortController();
  private topics: readonly string[];
  private seat: Seat | undefined;
  /** Given up by `fence`. The group hears of it with the next join. */
  private formerSeat: Seat | undefined;
  private generation = -1;
  /** From the start of a rebalance until its assignment has been handled. */
  private rebalancing = false;
  /** Whether another round must follow the one under way. */
  private mustRejoin = false;
  private cancelRevokeTimer = (): void => undefined;
  private leaving: Promise<void> | undefined;

  constructor(
    private readonly group: GroupCoordinator,
    private readonly process: MemoryProcess,
    private readonly options: GroupOptions,
    private readonly listener: GroupListener,
  ) {
    this.topics = options.topics;
    this.assignors = options.assignors ?? ['cooperative-sticky'];
    this.sessionTimeoutMs = options.sessionTimeoutMs ?? DEFAULT_SESSION_TIMEOUT_MS;
    this.rebalanceTimeoutMs = options.rebalanceTimeoutMs ?? DEFAULT_REBALANCE_TIMEOUT_MS;
    process.resources.add(this);
    process.post(() => this.rejoin());
  }

  async commit(commits: readonly Commit[]): Promise<void> {
    const identity = this.identity();
    const foreign = commits.find((commit) => !this.owned.has(partitionKey(commit)));
    if (foreign) {
      await this.process.turn();
      throw this.group.refusal(
        `this member does not own ${foreign.topic} partition ${foreign.partition}`,
      );
    }
    await this.process.request({ operation: 'commit', commits }, () => {
      this.group.checkGeneration(identity);
      this.group.offsets.store(commits);
    });
  }

  fence(): void {
    if (this.ended || !this.seat) return;
    this.formerSeat = this.seat;
    this.group.setSilent(this.seat, true);
    this.lose();
  }

  subscribe(topics: readonly string[]): void {
    this.topics = topics;
    this.process.post(() => this.rejoin());
  }

  identity(): MemberIdentity {
    const { groupId, instanceId } = this.options;
    return {
      groupId,
      memberId: this.seat?.memberId ?? '',
      generation: this.generation,
      instanceId,
    };
  }

  leave(signal?: AbortSignal): Promise<void> {
    return (this.leaving ??= this.tellGroup(signal));
  }

  close(): void {
    this.end();
    if (this.seat) this.group.setSilent(this.seat, true);
  }

  setFrozen(frozen: boolean): void {
    if (this.seat) this.group.setSilent(this.seat, frozen);
  }

  private async tellGroup(signal: AbortSignal | undefined): Promise<void> {
    this.close();
    const { process } = this;
    const seat = this.seat ?? this.formerSeat;
    if (!seat || this.options.instanceId !== undefined) return process.turn();
    const signals = signal ? [signal, process.closed] : [process.closed];
    const giveUp = new AbortController();
    const cancel = process.clock.schedule(this.sessionTimeoutMs, () => giveUp.abort());
    await process
      .persist(
        { operation: 'leave' },
        () => this.group.remove(seat),
        AbortSignal.any([giveUp.signal, ...signals]),
      )
      .catch(() => undefined);
    cancel();
  }

  private end(): void {
    this.ending.abort(closedError('group member'));
    this.cancelRevokeTimer();
    this.owned.clear();
    this.process.resources.delete(this);
  }

  private get ended(): boolean {
    return this.ending.signal.aborted;
  }

  private hear(seat: Seat, news: GroupNews): void {
    if (this.ended || seat !== this.seat) return;
    if (news.type === 'assigned') void this.take(news.generation, news.partitions);
    else if (news.type === 'evicted') this.lose();
    else if (news.type === 'fenced') this.fail(news.error);
    else if (this.group.awaits(seat)) this.rejoin();
  }

  private rejoin(): void {
    if (this.ended) return;
    this.mustRejoin = true;
    if (this.rebalancing) return;
    this.rebalancing = true;
    this.join().catch((error: unknown) => this.fail(error as Error));
  }

  private async join(): Promise<void> {
    const eager = !isCooperative(this.assignors);
    const leaving = [...this.owned.values()].filter(
      ({ topic }) => eager || !this.topics.includes(topic),
    );
    if (leaving.length > 0 && !(await this.revoke(leaving))) return;
    const { seat } = this;
    const onRetry = (error: unknown, attempt: number): void =>
      this.listener.onRetry?.(error, attempt);
    let handled = false;
    const handle = (): void => {
      // A scripted fault can make a join arrive twice, or after the member has moved on.
      if (handled || this.ended || this.seat !== seat) return;
      handled = true;
      this.sendJoin();
    };
    await this.process.persist({ operation: 'join' }, handle, this.ending.signal, onRetry);
  }

  private sendJoin(): void {
    const { topics, assignors, generation, sessionTimeoutMs, rebalanceTimeoutMs } = this;
    this.mustRejoin = false;
    if (this.formerSeat) this.group.remove(this.formerSeat);
    this.seat ??= this.group.admit({
      instanceId: this.options.instanceId,
      assignors,
      sessionTimeoutMs,
      rebalanceTimeoutMs,
      tell: (seat, news) => this.process.post(() => this.hear(seat, news)),
    });
    if (this.process.frozen) this.group.setSilent(this.seat, true);
    this.group.join(this.seat, { topics, owned: [...this.owned.values()], generation });
  }

  private async take(generation: number, partitions: readonly TopicPartition[]): Promise<void> {
    this.generation = generation;
    const kept = new Set(partitions.map(partitionKey));
    const moved = [...this.owned.values()].filter(
      (partition) => !kept.has(partitionKey(partition)),
    );
    if (moved.length > 0 && !(await this.revoke(moved))) return;
    const added = partitions.filter((partition) => !this.owned.has(partitionKey(partition)));
    for (const partition of added) this.owned.set(partitionKey(partition), partition);
    this.rebalancing = false;
    this.listener.onAssigned(added);
    if (moved.length > 0 || this.mustRejoin) this.rejoin();
  }

  /** False if the member lost its seat meanwhile. */
  private async revoke(partitions: readonly TopicPartition[]): Promise<boolean> {
    const { seat } = this;
    const cancel = this.process.clock.schedule(
      this.rebalanceTimeoutMs,
      () => seat && this.group.remove(seat),
    );
    this.cancelRevokeTimer = cancel;
    await this.listener.onRevoked(partitions);
    cancel();
    while (this.process.frozen) await this.process.turn();
    if (this.ended || this.seat !== seat) return false;
    for (const partition of partitions) this.owned.delete(partitionKey(partition));
    return true;
  }

  private lose(): void {
    const lost = [...this.owned.values()];
    this.owned.clear();
    this.cancelRevokeTimer();
    this.seat = undefined;
    this.generation = -1;
    this.rebalancing = false;
    if (lost.length > 0) this.listener.onLost(lost);
    this.rejoin();
  }

  private fail(error: Error): void {
    if (this.ended) return;
    this.close();
    this.listener.onError(error);
  }
}
