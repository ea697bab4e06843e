import { BatchBuilder, type ReadProgress, type SourcePartition } from '@millrace/core';
import { CONCURRENT_REQUESTS, type Archive } from '../archive/archive.js';
import { loadSegment } from '../archive/load-segment.js';
import type { Manifest } from '../archive/manifest.js';
import { mapAhead, Pacer } from '../concurrency.js';

const BATCH_BYTES = 512 * 1024;

export type Read = Omit<ReadProgress, 'endOffset'>;

/** One partition of an archive, seen as a log. */
export class ArchiveLog {
  constructor(
    private readonly archive: Archive,
    readonly source: SourcePartition,
    private readonly signal: AbortSignal,
  ) {}

  /** The segments that end after an offset, in order. */
  async *manifests(afterOffset: number, ahead = 2): AsyncGenerator<Manifest> {
    const { archive, source, signal } = this;
    async function* ranges(): ReturnType<Archive['ranges']> {
      for await (const range of archive.ranges(source, signal)) {
        if (range.endOffset > afterOffset) yield range;
      }
    }
    for await (const manifest of mapAhead(ranges(), ahead, (range) =>
      archive.manifest(range, signal),
    )) {
      if (manifest) yield manifest;
    }
  }

  /** Segments whose objects a lifecycle rule has expired are before the start, as in Kafka. */
  async startOffset(): Promise<number | undefined> {
    for await (const manifest of this.manifests(0, 1)) {
      if (manifest.records === 0 && manifest.rejected === 0) continue;
      if (await this.archive.isComplete(manifest, this.signal)) return manifest.startOffset;
    }
    return undefined;
  }

  /** The first record at or after a time. */
  async offsetAt(timestamp: number): Promise<number | undefined> {
    for await (const manifest of this.manifests(0, CONCURRENT_REQUESTS)) {
      if ((manifest.maxTimestamp ?? -Infinity) < timestamp) continue;
      const reads = await this.read(manifest, manifest.startOffset);
      // Reading from here reports the hole, where starting after it would hide it.
      if (!reads) return manifest.startOffset;
      for (const batch of reads.flatMap(({ batches }) => batches)) {
        const index = batch.timestamps.findIndex((each) => each >= timestamp);
        if (index >= 0) return batch.offsetAt(index);
      }
    }
    return undefined;
  }

  /** A segment from an offset to its end, or undefined if one of its objects is missing. */
  async read(manifest: Manifest, fromOffset: number): Promise<Read[] | undefined> {
    const { lines, isComplete } = await loadSegment(this.archive, manifest, this.signal);
    if (!isComplete) return undefined;
    const { topic, partition } = this.source;
    const pacer = new Pacer(this.signal);
    const reads: Read[] = [];
    for (let index = 0, startOffset = fromOffset; startOffset < manifest.endOffset;) {
      const builder = new BatchBuilder(Math.min(manifest.recordBytes * 2, BATCH_BYTES * 1.125));
      let nextOffset = startOffset;
      for (
        ;
        lines.offsetAt(index) < manifest.endOffset && builder.byteLength < BATCH_BYTES;
        index++
      ) {
        const offset = lines.offsetAt(index);
        if (offset < nextOffset) continue;
        const record = lines.recordAt(index);
        record.offset = offset;
        builder.append(record);
        nextOffset = offset + 1;
      }
      if (lines.offsetAt(index) >= manifest.endOffset) nextOffset = manifest.endOffset;
      const batches = builder.length > 0 ? [builder.build(this.source)] : [];
      reads.push({ topic, partition, batches, startOffset, nextOffset, leaderEpoch: -1 });
      startOffset = nextOffset;
      await pacer.did(builder.byteLength);
    }
    return reads;
  }
}
