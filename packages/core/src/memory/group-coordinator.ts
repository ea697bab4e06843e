import { MillraceError } from '../errors.js';
import type { TopicPartition } from '../records/message.js';
import { assignPartitions, type Subscriber } from '../transport/assignors.js';
import type { Assignor, MemberIdentity } from '../transport/transport.js';
import { GroupOffsets } from './group-offsets.js';
import type { MemoryCluster } from './memory-cluster.js';

export type GroupNews =
  | { type: 'rebalancing' }
  | { type: 'assigned'; generation: number; partitions: readonly TopicPartition[] }
  | { type: 'evicted' }
  | { type: 'fenced'; error: Error };

type Subscription = Pick<Subscriber, 'topics' | 'owned' | 'generation'>;

export interface Applicant {
  readonly instanceId: string | undefined;
  readonly assignors: readonly Assignor[];
  readonly sessionTimeoutMs: number;
  readonly rebalanceTimeoutMs: number;
  readonly tell: (seat: Seat, news: GroupNews) => void;
}

/** A member, as its coordinator knows it. */
export interface Seat extends Applicant {
  readonly memberId: string;
  /** Set while it sends no heartbeats. */
  expiresAt?: number;
  topics: readonly string[];
  /** What a static member's earlier run was given. */
  inherited?: readonly TopicPartition[];
  assigned: readonly TopicPartition[];
}

/** The broker's side of one group, under Kafka's classic protocol. */
export class GroupCoordinator {
  readonly offsets: GroupOffsets;
  private readonly seats = new Map<string, Seat>();
  private generation = 0;
  private admitted = 0;
  private round: { deadline: number; joined: Map<Seat, Subscription> } | undefined;
  private cancelTimer = (): void => undefined;

  constructor(
    private readonly groupId: string,
    private readonly cluster: MemoryCluster,
  ) {
    this.offsets = new GroupOffsets(cluster);
  }

  admit(applicant: Applicant): Seat {
    this.evictOverdue();
    const { instanceId } = applicant;
    const all = [...this.seats.values()];
    const earlier = all.find((seat) => instanceId !== undefined && seat.instanceId === instanceId);
    if (!sharedAssignor([applicant, ...all.filter((seat) => seat !== earlier)])) {
      throw new MillraceError(
        'INCONSISTENT_ASSIGNORS',
        `The members of group ${this.groupId} share none of the assignors ${applicant.assignors.join(', ')}. Offer one of theirs.`,
      );
    }
    const memberId = `member-${String(++this.admitted).padStart(6, '0')}`;
    const seat: Seat = {
      ...applicant,
      memberId,
      topics: earlier?.topics ?? [],
      inherited: earlier?.assigned,
      assigned: [],
    };
    this.seats.set(memberId, seat);
    if (earlier) {
      this.seats.delete(earlier.memberId);
      this.round?.joined.delete(earlier);
      const message = `Another member of group ${this.groupId} took the instance id ${instanceId ?? ''}. Give each its own.`;
      earlier.tell(earlier, {
        type: 'fenced',
        error: new MillraceError('MEMBER_FENCED', message),
      });
    }
    return seat;
  }

  join(seat: Seat, subscription: Subscription): void {
    this.evictOverdue();
    if (!this.seats.has(seat.memberId)) return;
    const { inherited, topics } = seat;
    seat.inherited = undefined;
    seat.topics = subscription.topics;
    if (inherited && !this.round && topics.join() === seat.topics.join()) {
      this.assign(seat, inherited);
    } else {
      this.rebalance();
      this.round?.joined.set(seat, subscription);
    }
    this.review();
  }

  /** Whether a rebalance is waiting for this member. */
  awaits(seat: Seat): boolean {
    return this.round?.joined.has(seat) === false;
  }

  rebalance(): void {
    if (this.round || this.seats.size === 0) return;
    const seats = [...this.seats.values()];
    const timeoutMs = Math.max(...seats.map((seat) => seat.rebalanceTimeoutMs));
    this.round = { deadline: this.cluster.clock.now() + timeoutMs, joined: new Map() };
    for (const seat of seats) seat.tell(seat, { type: 'rebalancing' });
    this.review();
  }

  topicChanged(topic: string): void {
    if ([...this.seats.values()].some(({ topics }) => topics.includes(topic))) this.rebalance();
  }

  remove(seat: Seat): void {
    if (!this.seats.delete(seat.memberId)) return;
    this.round?.joined.delete(seat);
    if (this.seats.size === 0) this.round = undefined;
    seat.tell(seat, { type: 'evicted' });
    this.rebalance();
    this.review();
  }

  /** Says that a member's heartbeats have stopped, or started again. */
  setSilent(seat: Seat, silent: boolean): void {
    this.evictOverdue();
    seat.expiresAt = silent
      ? (seat.expiresAt ?? this.cluster.clock.now() + seat.sessionTimeoutMs)
      : undefined;
    this.review();
  }

  /** Like Kafka, it does not check who owns which partition. */
  checkGeneration({ memberId, generation }: MemberIdentity): void {
    this.evictOverdue();
    if (!this.seats.has(memberId)) throw this.refusal('this member is no longer in the group');
    if (generation !== this.generation) throw this.refusal('the group has rebalanced');
  }

  isEmpty(): boolean {
    this.evictOverdue();
    return this.seats.size === 0;
  }

  requireEmpty(): this {
    if (this.isEmpty()) return this;
    throw new MillraceError(
      'GROUP_NOT_EMPTY',
      `The group ${this.groupId} has members. Stop them, or let their sessions run out, first.`,
    );
  }

  refusal(reason: string): MillraceError {
    return new MillraceError(
      'COMMIT_REFUSED',
      `A commit for group ${this.groupId} was refused: ${reason}.`,
      { retriable: true },
    );
  }

  private deadlineOf(seat: Seat): number {
    const joinBy = this.awaits(seat) ? this.round?.deadline : undefined;
    return Math.min(seat.expiresAt ?? Infinity, joinBy ?? Infinity);
  }

  private evictOverdue(): void {
    const now = this.cluster.clock.now();
    for (const seat of this.seats.values()) if (this.deadlineOf(seat) <= now) this.remove(seat);
  }

  // With nobody left to tell, no timer is set, so a finished test can exit. Whoever next asks
  // about the group evicts the overdue.
  private review(): void {
    this.cancelTimer();
    const { clock } = this.cluster;
    const seats = [...this.seats.values()];
    // On a later tick, so that members who join together share one rebalance.
    if (this.round?.joined.size === seats.length)
      void Promise.resolve().then(() => this.completeRound());
    const deadline = Math.min(...seats.map((seat) => this.deadlineOf(seat)));
    if (deadline === Infinity || seats.every((seat) => seat.expiresAt !== undefined)) return;
    this.cancelTimer = clock.schedule(deadline - clock.now(), () => {
      this.evictOverdue();
      this.review();
    });
  }

  private completeRound(): void {
    if (this.round?.joined.size !== this.seats.size) return;
    const subscribers = [...this.round.joined].map(([{ memberId, instanceId }, subscription]) => ({
      memberId,
      instanceId,
      ...subscription,
    }));
    const counts = new Map([...this.cluster.topics].map(([name, { logs }]) => [name, logs.length]));
    const seats = [...this.seats.values()];
    const assignment = assignPartitions(sharedAssignor(seats) ?? 'range', subscribers, counts);
    this.round = undefined;
    this.generation++;
    for (const seat of seats) this.assign(seat, assignment.get(seat.memberId) ?? []);
    this.review();
  }

  private assign(seat: Seat, partitions: readonly TopicPartition[]): void {
    seat.assigned = partitions;
    seat.tell(seat, { type: 'assigned', generation: this.generation, partitions });
  }
}

function sharedAssignor(members: readonly Applicant[]): Assignor | undefined {
  return members[0]?.assignors.find((name) =>
    members.every(({ assignors }) => assignors.includes(name)),
  );
}
