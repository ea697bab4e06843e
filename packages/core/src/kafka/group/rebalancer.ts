import { hasCode } from '../../errors.js';
import { assignPartitions } from '../../transport/assignors.js';
import type { Assignor, MemberIdentity } from '../../transport/transport.js';
import type { Cluster } from '../cluster.js';
import { BASE_PATIENCE_MS, Lane } from '../network/lane.js';
import { JoinGroup, SyncGroup, type Api, type ReplyOf, type RequestOf } from '../protocol/apis.js';
import { accepted } from '../protocol/broker-errors.js';
import { groupKey } from './commits.js';
import {
  decodeAssignment,
  decodeSubscription,
  encodeAssignment,
  encodeSubscription,
  type MemberAssignment,
  type PartitionCounts,
  type Subscription,
} from './consumer-protocol.js';

export interface Terms {
  groupId: string;
  instanceId: string | undefined;
  assignors: readonly Assignor[];
  sessionTimeoutMs: number;
  rebalanceTimeoutMs: number;
}

export type Joined = ReplyOf<typeof JoinGroup>;

/** A topic that does not exist has no partitions yet. */
export async function countPartitions(
  cluster: Cluster,
  topics: Iterable<string>,
): Promise<PartitionCounts> {
  const counts = new Map<string, number>();
  for (const [topic, layout] of await cluster.freshLayouts(topics)) {
    if (layout instanceof Error && !hasCode(layout, 'TOPIC_NOT_FOUND')) throw layout;
    counts.set(topic, layout instanceof Error ? 0 : layout.leaders.length);
  }
  return counts;
}

/** The two requests of a rebalance, on a connection of their own as they wait for other members. */
export class Rebalancer {
  readonly lane: Lane;
  private readonly cluster: Cluster;
  private readonly terms: Terms;

  constructor(cluster: Cluster, terms: Terms) {
    this.cluster = cluster;
    this.terms = terms;
    this.lane = new Lane(cluster.dialer);
  }

  /** A new member is first answered with only its id, as `MEMBER_ID_REQUIRED`. */
  join(memberId: string, subscription: Subscription): Promise<Joined> {
    const protocols = this.terms.assignors.map((assignor) => ({
      assignor,
      subscription: encodeSubscription(assignor, subscription),
    }));
    return this.atCoordinator(async (address) => {
      const reply = await this.persist(address, JoinGroup, { ...this.terms, memberId, protocols });
      return reply.error === 'MEMBER_ID_REQUIRED' ? reply : accepted(reply, this.action());
    });
  }

  /** The leader's basis covers the topics of all members. */
  async sync(member: MemberIdentity, joined: Joined): Promise<MemberAssignment> {
    const plan = joined.leaderId === joined.memberId ? await this.lead(joined) : undefined;
    const request = { ...member, assignments: plan?.assignments ?? [] };
    const { assignment } = await this.atCoordinator(async (address) =>
      accepted(await this.persist(address, SyncGroup, request), this.action()),
    );
    const { assigned, basis } = decodeAssignment(assignment);
    return { assigned, basis: basis && new Map([...(plan?.counts ?? []), ...basis]) };
  }

  private async lead({ assignor, members }: Joined): Promise<{
    counts: PartitionCounts;
    assignments: RequestOf<typeof SyncGroup>['assignments'];
  }> {
    const subscribers = members.map((member) => ({
      ...member,
      ...decodeSubscription(member.subscription),
    }));
    const counts = await countPartitions(
      this.cluster,
      subscribers.flatMap(({ topics }) => topics),
    );
    const shares = assignPartitions(assignor as Assignor, subscribers, counts);
    const assignments = subscribers.map(({ memberId, topics }) => {
      const basis = new Map(topics.map((topic) => [topic, counts.get(topic) ?? 0]));
      return { memberId, assignment: encodeAssignment(shares.get(memberId) ?? [], basis) };
    });
    return { counts, assignments };
  }

  /**
   * A long wait for other members looks just like a hung connection. The coordinator takes a repeat
   * in place of the first request, so after each silence it is asked again on a new connection.
   */
  private async persist<Request, Reply>(
    address: string,
    api: Api<Request, Reply>,
    request: Request,
  ): Promise<Reply> {
    const { rebalanceTimeoutMs } = this.terms;
    for (const startedAt = performance.now(); ;) {
      // After a whole rebalance's time, it is more likely that the coordinator is just that slow.
      const isOverdue = performance.now() - startedAt > rebalanceTimeoutMs;
      const silenceMs = BASE_PATIENCE_MS + (isOverdue ? rebalanceTimeoutMs : 0);
      try {
        return await this.lane.connection(address).send(api, request, silenceMs);
      } catch (error) {
        if (isOverdue || !hasCode(error, 'REQUEST_TIMEOUT')) throw error;
      }
    }
  }

  private atCoordinator<Result>(work: (address: string) => Promise<Result>): Promise<Result> {
    return this.cluster.atCoordinator(groupKey(this.terms.groupId), work);
  }

  private action(): string {
    return `let this member join group ${this.terms.groupId}`;
  }
}
