import type { Segment } from './sink.js';

export type SegmentFields = Omit<Segment, 'id' | 'records'>;

/** Also derives a segment from another: `segmentOf({ ...segment, batches })`. */
export function segmentOf(fields: SegmentFields): Segment {
  const { topic, topicId, partition, startOffset, endOffset, batches } = fields;
  return {
    ...fields,
    id: `${topic}:${topicId}:${partition}:${startOffset}-${endOffset}`,
    *records() {
      for (const batch of batches) yield* batch;
    },
  };
}
