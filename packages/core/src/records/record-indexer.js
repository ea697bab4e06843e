// A record, as Kafka stores it:
//   length:varint attributes:int8 timestampDelta:varint offsetDelta:varint
//   keyLength:varint key valueLength:varint value headers
import { MillraceError } from '../errors.js';
import { allocateColumns } from './columns.js';
import { skipHeaders } from './headers.js';
import { RecordBatch } from './record-batch.js';
import { VarintCursor } from './varint.js';
const MIN_RECORD_BYTES = 7;
/** Indexes ascending runs of one buffer in place, checking every length. */
export function indexRecords(source, buffer, runs) {
  let total = 0;
  for (const run of runs) {
    const fits = run.end <= buffer.length && run.count * MIN_RECORD_BYTES <= run.end - run.start;
    if (!(fits && run.count >= 0)) throw corrupt(source, run);
    total += run.count;
  }
  const columns = allocateColumns(total);
  const cursor = new VarintCursor(buffer, 0);
  let first = 0;
  for (const run of runs) {
    if (!indexRun(cursor, run, columns, first)) throw corrupt(source, run);
    first += run.count;
  }
  return new RecordBatch(source, buffer, columns);
}
function indexRun(cursor, run, columns, first) {
  const { offsets, timestamps, keyStarts, keyLengths, valueStarts, valueLengths, ends } = columns;
  const { baseOffset, baseTimestamp, end: runEnd } = run;
  const timestampScale = run.sameTimestamp ? 0 : 1;
  let previousDelta = -1;
  cursor.position = run.start;
  for (let i = first, last = first + run.count; i < last; i++) {
    const length = cursor.next();
    const end = cursor.position + length;
    cursor.position++;
    const timestamp = baseTimestamp + cursor.next() * timestampScale;
    const offsetDelta = cursor.next();
    const keyLength = cursor.next();
    if (!(end <= runEnd && offsetDelta > previousDelta)) return false;
    if (!(keyLength >= -1 && cursor.position + keyLength < end)) return false;
    keyStarts[i] = cursor.position;
    if (keyLength > 0) cursor.position += keyLength;
    const valueLength = cursor.next();
    if (!(valueLength >= -1 && cursor.position + valueLength < end)) return false;
    valueStarts[i] = cursor.position;
    if (valueLength > 0) cursor.position += valueLength;
    if (!skipHeaders(cursor, end) || Number.isNaN(timestamp)) return false;
    offsets[i] = baseOffset + offsetDelta;
    timestamps[i] = timestamp;
    keyLengths[i] = keyLength;
    valueLengths[i] = valueLength;
    ends[i] = end;
    previousDelta = offsetDelta;
  }
  return cursor.position === runEnd && baseOffset + previousDelta < Number.MAX_SAFE_INTEGER;
}
function corrupt({ topic, partition }, run) {
  return new MillraceError(
    'CORRUPT_BATCH',
    `The batch at offset ${run.baseOffset} of ${topic} partition ${partition} holds a record ` +
      "whose lengths or offset are impossible. Check the broker's log, or seek past the batch.",
  );
}
