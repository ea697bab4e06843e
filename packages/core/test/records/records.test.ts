import { BatchBuilder, RecordBatch } from '@millrace/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BATCH_HEADER_BYTES } from '../../src/records/batch-builder.js';
import { indexRecords } from '../../src/records/record-indexer.js';
import { VarintCursor, varintSize, writeVarint } from '../../src/records/varint.js';

const seeded = { seed: 1, numRuns: 300 };
const source = { topic: 't', partition: 3 };
const bytes = fc.option(fc.uint8Array({ maxLength: 200 }).map((array) => Buffer.from(array)));
const messages = fc
  .array(
    fc.record({
      key: bytes,
      value: bytes,
      headers: fc.array(fc.record({ key: fc.string({ unit: 'grapheme' }), value: bytes }), {
        maxLength: 3,
      }),
      timestamp: fc.integer({ min: -1, max: 2 ** 45 }),
      gap: fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 2 ** 33 })),
    }),
    { minLength: 1, maxLength: 20 },
  )
  .map((records) => {
    let offset = 0;
    return records.map(({ gap, ...record }) => ({ ...source, ...record, offset: (offset += gap) }));
  });

function builderOf(records) {
  const builder = new BatchBuilder(16);
  for (const record of records) builder.append(record);
  return builder;
}

test('varints round-trip at their stated size', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.integer(), fc.maxSafeInteger(), fc.integer({ min: -9000, max: 9000 })),
      (value) => {
        const buffer = Buffer.alloc(10);
        const cursor = new VarintCursor(buffer, 0);
        expect(writeVarint(buffer, 0, value)).toBe(varintSize(value));
        expect([cursor.next(), cursor.position]).toEqual([value, varintSize(value)]);
      },
    ),
    seeded,
  );
});

test('records come back as they were built, also sliced, selected and copied', () => {
  fc.assert(
    fc.property(messages, fc.nat(), (records, cut) => {
      const batch = builderOf(records).build(source);
      const at = cut % records.length;
      const even = records.map((_, index) => index).filter((index) => index % 2 === 0);
      expect([...batch]).toEqual(records);
      expect([...batch.select(even)]).toEqual(even.map((index) => records[index]));
      expect([...RecordBatch.concat([batch.slice(0, at), batch.slice(at)])]).toEqual(records);
      expect(batch.indexFrom(records[at].offset)).toBe(at);
    }),
    seeded,
  );
});

test('damaged records are refused, or can be read within their bounds', () => {
  let refused = 0;
  fc.assert(
    fc.property(
      messages,
      fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1 }),
      (records, damage) => {
        const buffer = builderOf(records).bytes;
        const start = BATCH_HEADER_BYTES;
        for (const [at, byte] of damage) buffer[start + (at % (buffer.length - start))] = byte;
        const run = {
          start,
          end: buffer.length,
          count: records.length,
          baseOffset: 0,
          baseTimestamp: 0,
        };
        let batch;
        try {
          batch = indexRecords(source, buffer, [run]);
        } catch (error) {
          refused++;
          return void expect(error.code).toBe('CORRUPT_BATCH');
        }
        expect([...batch]).toHaveLength(records.length);
        expect(batch.ends.at(-1)).toBe(buffer.length);
      },
    ),
    seeded,
  );
  expect(refused).toBeGreaterThan(100);
});

test('a count that the bytes cannot hold is refused before anything is allocated', () => {
  const run = { start: 0, end: 64, count: 2 ** 31 - 1, baseOffset: 0, baseTimestamp: 0 };
  expect(() => indexRecords(source, Buffer.alloc(64), [run])).toThrow(/impossible/);
});

test('a record past the limit is left out, and a wrong type is named', () => {
  const builder = builderOf([{ value: 'é', headers: { a: '1', b: undefined }, timestamp: 5 }]);
  expect(builder.append({ value: 'x'.repeat(100), timestamp: 5 }, 120)).toBe(false);
  expect(() => builder.append({ value: { id: 1 } as never, timestamp: 5 })).toThrow(/serializer/);
  const batch = builder.build(source);
  expect([batch.length, batch.textAt(0)]).toEqual([1, 'é']);
  expect(batch.headersAt(0)).toEqual([{ key: 'a', value: Buffer.from('1') }]);
  expect(() => batch.valueAt(1)).toThrow(RangeError);
});

test('a header key is never taken for the one that the record before had', () => {
  const keys = ['ab', 'ac', 'Ã©', 'é', 'Ã©', '', 'a'.repeat(200), 'ab'];
  const records = keys.map((key) => ({
    value: null,
    headers: [{ key, value: null }],
    timestamp: 0,
  }));
  const batch = builderOf(records).build(source);
  expect([...batch].map(({ headers }) => headers[0]?.key)).toEqual(keys);
});
