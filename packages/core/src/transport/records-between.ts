import type { TopicPartition } from '../records/message.js';
import type { Transport } from './transport.js';

/** About how many records lie from one offset up to another. Use it for lag and progress only. */
export function recordsBetween(
  transport: Transport,
  partition: TopicPartition,
  startOffset: number,
  endOffset: number,
): number {
  if (endOffset <= startOffset) return 0;
  return transport.estimateRecords?.(partition, startOffset, endOffset) ?? endOffset - startOffset;
}
