// The ceiling for a gzip archive: the same objects, already in memory, compressed and dropped.
import { gzipSync } from 'node:zlib';
import { eventFactory } from '../../fixtures/events.js';
import type { Contender } from '../../harness/suite.js';
import { OBJECT_BYTES, type ArchiveInput } from './input.js';

export const gzip: Contender<ArchiveInput> = async ({ source }, measure) => {
  const { records, partitions } = source;
  const eventAt = eventFactory({});
  let compressedBytes = 0;
  for (let partition = 0; partition < partitions; partition++) {
    for (let index = partition; index < records;) {
      const object = Buffer.allocUnsafe(OBJECT_BYTES + 1024);
      let length = 0;
      for (; index < records && length < OBJECT_BYTES; index += partitions) {
        length += object.write(`${eventAt(index)}\n`, length);
      }
      const compress = (): Buffer =>
        gzipSync(object.subarray(0, length), { chunkSize: 1024 * 1024 });
      compressedBytes += (await measure(compress)).length;
    }
  }
  return { records, output: compressedBytes };
};
