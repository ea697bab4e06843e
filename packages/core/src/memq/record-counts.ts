import type { TopicPartition } from '../records/message.js';
import { firstOffsetOf, notificationOffsetOf } from './offsets.js';

/** The mean follows about this many objects, and each partition remembers as many exactly. */
const RECENT_OBJECTS = 32;

interface TopicCounts {
  mean: number;
  samples: number;
  /** For each partition, the records in an object by its notification's offset. */
  partitions: Map<number, number>[];
}

/** How many records objects hold. A notification does not say, so it is learned as they are read. */
export class RecordCounts {
  private readonly topics = new Map<string, TopicCounts>();

  note({ topic, partition }: TopicPartition, notificationOffset: number, records: number): void {
    const counts = this.countsOf(topic);
    counts.mean += (records - counts.mean) / Math.min(++counts.samples, RECENT_OBJECTS);
    const recent = (counts.partitions[partition] ??= new Map());
    recent.set(notificationOffset, records);
    for (const oldest of recent.keys()) if (recent.size > RECENT_OBJECTS) recent.delete(oldest);
  }

  /** Takes another reader's mean, until an object has been read here. */
  suggestMean(topic: string, mean: number): void {
    const counts = this.countsOf(topic);
    if (counts.samples === 0) counts.mean = Math.max(counts.mean, mean);
  }

  /** At least 1. */
  mean(topic: string): number {
    return Math.max(Math.round(this.topics.get(topic)?.mean ?? 1), 1);
  }

  between({ topic, partition }: TopicPartition, startOffset: number, endOffset: number): number {
    const [first, last] = [notificationOffsetOf(startOffset), notificationOffsetOf(endOffset)];
    if (first === last) return endOffset - startOffset;
    const mean = this.mean(topic);
    const recent = this.topics.get(topic)?.partitions[partition];
    const passed = startOffset - firstOffsetOf(first);
    let records = Math.max((recent?.get(first) ?? Math.max(mean, passed + 1)) - passed, 0);
    records += (last - first - 1) * mean + endOffset - firstOffsetOf(last);
    for (const [at, count] of recent ?? []) if (at > first && at < last) records += count - mean;
    return records;
  }

  private countsOf(topic: string): TopicCounts {
    const counts = this.topics.get(topic) ?? { mean: 1, samples: 0, partitions: [] };
    this.topics.set(topic, counts);
    return counts;
  }
}
