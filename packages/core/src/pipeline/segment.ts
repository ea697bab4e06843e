import type { Segment } from './sink.js';

export type SegmentFields = Omit<Segment, 'id' | 'records'>;

/** Also derives a segment from another: `segmentOf({ ...segment, batches })`. */
export function segmentOf(fields: SegmentFields): Segment {
  const { topic, topicId, partition, startOffset, endOffset, batches } = fields;
  return {
    ...fields,
    id: `${topic}:${topicId}:${partition}:${startOffset}-${endOffset}`,
    *records() {
      // Delegating to each batch's own iterator would resume two generators for each record.
      for (const batch of batches) for (let i = 0; i < batch.length; i++) yield batch.at(i);
    },
  };
}
