import { MillraceError } from '../../errors.js';
import type { TopicPartition } from '../../records/message.js';
import type { Commit, MemberIdentity } from '../../transport/transport.js';
import { topicNotFound, type Cluster, type Coordinated } from '../cluster.js';
import type { Lane } from '../network/lane.js';
import { OffsetCommit, OffsetFetch, type ReplyOf, type RequestOf } from '../protocol/apis.js';
import { accepted, BrokerError, isBrokerError } from '../protocol/broker-errors.js';
import { byTopic, indexByPartition, nameOf } from '../protocol/topic-lists.js';

/** A request's commits are stored as one batch, which a broker caps at 1 MB by default. */
const MAX_REQUEST_BYTES = 512 * 1024;
const COMMIT_OVERHEAD_BYTES = 64;

export function groupKey(groupId: string): Coordinated {
  return { key: groupId, isTransaction: false };
}

export function fetchCommitted(
  cluster: Cluster,
  groupId: string,
  partitions: readonly TopicPartition[],
): Promise<(Commit | undefined)[]> {
  const action = `read the offsets of group ${groupId}`;
  return cluster.atCoordinator(groupKey(groupId), async (address) => {
    const topics = byTopic(partitions, ({ partition }) => partition);
    const reply = await cluster.lane.send(address, OffsetFetch, { groupId, topics });
    if (reply.error === 'GROUP_ID_NOT_FOUND') return partitions.map(() => undefined);
    const answerFor = indexByPartition(accepted(reply, action).topics);
    return partitions.map(({ topic, partition }) => {
      const answer = answerFor({ topic, partition });
      if (answer?.error === 'UNKNOWN_TOPIC_OR_PARTITION') return undefined;
      const { offset, leaderEpoch, metadata } = accepted(answer, action);
      if (offset < 0) return undefined;
      const extras = { ...(leaderEpoch >= 0 && { leaderEpoch }), ...(metadata && { metadata }) };
      return { topic, partition, offset, ...extras };
    });
  });
}

/** Nearly always there is one part. */
export function splitCommits(groupId: string, commits: readonly Commit[]): Commit[][] {
  const parts: Commit[][] = [];
  let bytes = Infinity;
  for (const commit of commits) {
    const size =
      COMMIT_OVERHEAD_BYTES + Buffer.byteLength(groupId + commit.topic + (commit.metadata ?? ''));
    if (bytes + size > MAX_REQUEST_BYTES) {
      parts.push([]);
      bytes = 0;
    }
    parts.at(-1)?.push(commit);
    bytes += size;
  }
  return parts;
}

export function toCommitLists(
  commits: readonly Commit[],
): RequestOf<typeof OffsetCommit>['topics'] {
  return byTopic(commits, ({ partition, offset, leaderEpoch = -1, metadata = '' }) => ({
    partition,
    offset,
    leaderEpoch,
    metadata,
  }));
}

/** Throws for the first partition that was not committed. */
export function checkCommitted(groupId: string, reply: ReplyOf<typeof OffsetCommit>): void {
  for (const { topic, partitions } of reply.topics) {
    for (const { partition, error } of partitions) {
      if (error === 'UNKNOWN_TOPIC_OR_PARTITION') throw topicNotFound(topic);
      if (error) {
        throw new BrokerError(error, `commit ${nameOf({ topic, partition })} for group ${groupId}`);
      }
    }
  }
}

export async function sendCommit(
  lane: Lane,
  address: string,
  member: MemberIdentity,
  commits: readonly Commit[],
): Promise<void> {
  const request = { ...member, topics: toCommitLists(commits) };
  checkCommitted(member.groupId, await lane.send(address, OffsetCommit, request));
}

/** Whether the coordinator turned a commit away for who sent it, before storing any of it. */
export function isFencedOff(error: unknown): error is BrokerError {
  return isBrokerError(error, 'ILLEGAL_GENERATION', 'UNKNOWN_MEMBER_ID', 'REBALANCE_IN_PROGRESS');
}

export function commitRefused(groupId: string, reason: string, cause?: unknown): MillraceError {
  const message = `Nothing was committed for group ${groupId}: ${reason}`;
  return new MillraceError('COMMIT_REFUSED', message, { cause, retriable: true });
}
