import type { TopicPartition } from '../records/message.js';
import type { TopicDescription } from '../transport/transport.js';

export function partitionsOf({ topic, partitionCount }: TopicDescription): TopicPartition[] {
  return Array.from({ length: partitionCount }, (_, partition) => ({ topic, partition }));
}
