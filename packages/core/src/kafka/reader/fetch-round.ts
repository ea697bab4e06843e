import type { Isolation } from '../../transport/transport.js';
import type { Fetch, ReplyOf, RequestOf } from '../protocol/apis.js';
import type { Cursor, Source } from './cursor.js';

export type PartitionReply = ReplyOf<typeof Fetch>['topics'][number]['partitions'][number];
type RequestTopic = RequestOf<typeof Fetch>['topics'][number];

export interface FetchSettings {
  isolation: Isolation;
  rack: string;
  maxWaitMs: number;
  maxBytes: number;
}

/** What one fetch asked of one cursor. */
export interface Ask {
  readonly cursor: Cursor;
  readonly source: Source;
  readonly offset: number;
}

/** False once the cursor has moved on, as when another fetch brought the same records. */
export function stillStands({ cursor, source, offset }: Ask): boolean {
  return !cursor.isHalted && cursor.source === source && cursor.offset === offset;
}

/**
 * The broker fills a reply in the order asked, and any one partition may take all of it. That
 * makes large batches, and the order takes care of fairness.
 */
export function toFetchRequest(
  asks: readonly Ask[],
  settings: FetchSettings,
): RequestOf<typeof Fetch> {
  const topics: RequestTopic[] = [];
  let partitions: RequestTopic['partitions'][number][] = [];
  for (const { cursor, source, offset } of asks) {
    const { topic, partition } = cursor;
    const { topicId, epoch } = source.leader;
    const last = topics.at(-1);
    if (last?.topic !== topic || last.topicId !== topicId) {
      topics.push({ topic, topicId, partitions: (partitions = []) });
    }
    partitions.push({ partition, offset, currentLeaderEpoch: epoch, maxBytes: settings.maxBytes });
  }
  return { ...settings, topics };
}

/** Pairs each part of a reply, in its order, with what was asked. Newer brokers name topics by id. */
export function matchReply(
  asks: readonly Ask[],
  reply: ReplyOf<typeof Fetch>,
): [Ask | undefined, PartitionReply][] {
  const isById = reply.topics[0]?.topic === '';
  const byTopic = new Map<string, Map<number, Ask>>();
  for (const ask of asks) {
    const name = isById ? ask.source.leader.topicId : ask.cursor.topic;
    const byPartition = byTopic.get(name) ?? new Map<number, Ask>();
    byTopic.set(name, byPartition.set(ask.cursor.partition, ask));
  }
  const pairs: [Ask | undefined, PartitionReply][] = [];
  for (const { topic, topicId, partitions } of reply.topics) {
    const byPartition = byTopic.get(isById ? topicId : topic);
    for (const part of partitions) pairs.push([byPartition?.get(part.partition), part]);
  }
  return pairs;
}
