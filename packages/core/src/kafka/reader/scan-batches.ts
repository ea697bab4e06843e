import type { Position } from '../../transport/transport.js';
import { At, LENGTH_PREFIX_BYTES, MAGIC } from '../protocol/batch-format.js';
import { readInt64 } from '../protocol/wire.js';
import { corruptBatch, oldFormat } from './read-errors.js';

export interface Scan {
  /** Where the whole batches end. */
  end: number;
  nextOffset: number;
  /** Of the last batch. */
  leaderEpoch: number;
  largestBatchBytes: number;
  /** Why nothing after `end` can be read. */
  error?: Error;
}

/**
 * Reads only the headers of fetched batches, which is enough to send the next fetch. A broker may
 * cut the last batch short, but never the first of a whole reply.
 */
export function scanBatches(records: Buffer, from: Position, opensReply: boolean): Scan {
  const scan: Scan = { end: 0, nextOffset: from.offset, leaderEpoch: -1, largestBatchBytes: 0 };
  const here = (): Position => ({ ...from, offset: scan.nextOffset });
  const stop = (problem: string): Scan => ({ ...scan, error: corruptBatch(here(), problem) });

  for (let at = 0; at + At.magic < records.length; at = scan.end) {
    const size = LENGTH_PREFIX_BYTES + records.readInt32BE(at + At.length);
    if (at + size > records.length) break;
    const magic = records.readInt8(at + At.magic);
    if (size > At.magic && (magic === 0 || magic === 1)) {
      return { ...scan, error: oldFormat(here(), magic) };
    }
    if (size < At.records) return stop(`claims a length of ${size} bytes`);
    if (magic !== MAGIC) return stop(`has the unknown format ${magic}`);

    // Compaction leaves holes, so the end comes from the header and not from the record count.
    const baseOffset = readInt64(records, at + At.baseOffset);
    const nextOffset = baseOffset + records.readInt32BE(at + At.lastOffsetDelta) + 1;
    if (nextOffset > Number.MAX_SAFE_INTEGER) return stop('has an offset past 2^53');
    if (baseOffset < 0 || nextOffset < baseOffset) return stop('has impossible offsets');
    if (scan.nextOffset > from.offset && baseOffset < scan.nextOffset) {
      return stop('repeats offsets of the one before');
    }
    scan.end = at + size;
    scan.nextOffset = Math.max(nextOffset, scan.nextOffset);
    scan.leaderEpoch = records.readInt32BE(at + At.leaderEpoch);
    scan.largestBatchBytes = Math.max(size, scan.largestBatchBytes);
  }
  const isCutShort = opensReply && scan.end === 0 && records.length > 0;
  return isCutShort ? stop('claims more bytes than the broker has') : scan;
}
