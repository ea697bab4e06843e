// How well records compress is known only afterwards, and a zlib stream cannot take any back. So a
// gzip is built from runs, each deflated apart with the bytes before it as its dictionary. A run
// that does not fit is dropped and tried shorter, and nearly every byte is compressed just once.

import { promisify } from 'node:util';
import { constants, crc32, deflateRaw } from 'node:zlib';
import type { RecordBatch } from '@millrace/core';
import { MAX_FILLED_BYTES } from './limits.js';
import { recordBytes, writeRun, type Run } from './packed-records.js';

const HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
// An empty last block:2 crc:4 size:4
const TRAILER_BYTES = 10;
const LAST_BLOCK = 0x0003;
const WINDOW_BYTES = 32 * 1024;
/** A run is laid out on the event loop. */
const MAX_RUN_BYTES = 512 * 1024;
/** Aiming a little short makes a miss rare. */
const AIM = 0.9;
/** The share of the capacity that is not worth another run. */
const SLACK = 0.005;

/** Gzips as many records from `start` as fit in `capacity` bytes, and always one. */
export async function fillGzip(
  batch: RecordBatch,
  start: number,
  capacity: number,
): Promise<{ gzip: Buffer; end: number }> {
  const parts: Buffer[] = [HEADER];
  let room = capacity - HEADER.length - TRAILER_BYTES;
  let end = start;
  let size = 0;
  let crc = 0;
  let dictionary: Buffer | undefined;
  let aim = room * AIM;

  do {
    const run = runFrom(batch, end, Math.min(aim, MAX_RUN_BYTES, MAX_FILLED_BYTES - size));
    const opensBody = end === start;
    if (!opensBody && size + run.bytes > MAX_FILLED_BYTES) break;
    const raw = writeRun(batch, run, opensBody);
    const options = { dictionary, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 64 * 1024 };
    const deflated = await promisify(deflateRaw)(raw, options);
    const isOneRecord = run.end === run.start + 1;
    if (deflated.length <= room || (opensBody && isOneRecord)) {
      parts.push(deflated);
      room -= deflated.length;
      end = run.end;
      size += raw.length;
      crc = crc32(raw, crc);
      dictionary = lastWindow(dictionary, raw);
    } else if (isOneRecord) {
      break;
    }
    // After a miss this is below the run's length, so the loop ends.
    aim = room * AIM * (run.bytes / deflated.length);
  } while (end < batch.length && room > capacity * SLACK);

  const trailer = Buffer.allocUnsafe(TRAILER_BYTES);
  trailer.writeUInt32LE(size, trailer.writeUInt32LE(crc, trailer.writeUInt16LE(LAST_BLOCK)));
  return { gzip: Buffer.concat([...parts, trailer]), end };
}

function runFrom(batch: RecordBatch, start: number, maxBytes: number): Run {
  let bytes = recordBytes(batch, start);
  let end = start + 1;
  for (; end < batch.length; end++) {
    const more = bytes + recordBytes(batch, end);
    if (more > maxBytes) break;
    bytes = more;
  }
  return { start, end, bytes };
}

function lastWindow(before: Buffer | undefined, raw: Buffer): Buffer {
  const recent = before && raw.length < WINDOW_BYTES ? Buffer.concat([before, raw]) : raw;
  return recent.subarray(-WINDOW_BYTES);
}
