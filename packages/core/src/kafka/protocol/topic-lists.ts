// Kafka nests partitions under their topics; the rest of our code has flat lists.

import { groupBy } from '../../group-by.js';
import { partitionKey, type TopicPartition } from '../../records/message.js';

export interface TopicList<Entry> {
  readonly topic: string;
  readonly partitions: readonly Entry[];
}

export function byTopic<Item extends { readonly topic: string }, Entry>(
  items: Iterable<Item>,
  toEntry: (item: Item) => Entry,
): TopicList<Entry>[] {
  const groups = groupBy(items, (item) => item.topic);
  return Array.from(groups, ([topic, group]) => ({ topic, partitions: group.map(toEntry) }));
}

/** Finds what a reply says of each partition. */
export function indexByPartition<Entry extends { partition: number }>(
  lists: readonly TopicList<Entry>[],
): (partition: TopicPartition) => Entry | undefined {
  const entries = new Map<string, Entry>();
  for (const { topic, partitions } of lists) {
    for (const entry of partitions) {
      entries.set(partitionKey({ topic, partition: entry.partition }), entry);
    }
  }
  return (partition) => entries.get(partitionKey(partition));
}

export function nameOf({ topic, partition }: TopicPartition): string {
  return `${topic} partition ${partition}`;
}
