import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BatchBuilder, loadCodec, type ReadResult } from '../../src/index.js';
import type { AbortedTransaction } from '../../src/kafka/reader/aborted-transactions.js';
import { FetchedRecords } from '../../src/kafka/reader/fetched-records.js';
import { scanBatches } from '../../src/kafka/reader/scan-batches.js';
import { sequenceAfter } from '../../src/kafka/writer/partition-queue.js';
import { T0 } from '../contract/harness.js';
import { batchOf, stored, withChecksum } from './support.js';

const seeded = { seed: 11, numRuns: 300 };
const codecs = [undefined, 'gzip', 'snappy', 'lz4', 'zstd'] as const;

async function decode(
  batches: Buffer[],
  { offset = 0, aborted = [] as AbortedTransaction[], maxBytes = Infinity } = {},
) {
  const bytes = Buffer.concat(batches);
  const from = { topic: 't', partition: 0, offset };
  const scan = scanBatches(bytes, from, true);
  const failure = scan.error && { ...from, error: scan.error };
  const fetched = new FetchedRecords({
    from,
    records: bytes.subarray(0, scan.end),
    aborted,
    endOffset: 99,
    failure,
  });
  const results: (ReadResult | undefined)[] = [];
  while (!fetched.isDone) results.push(await fetched.nextSlice({ maxBytes, deadline: Infinity }));
  const progress = results.flatMap((result) => (result && !result.error ? [result] : []));
  const messages = progress.flatMap((result) => result.batches.flatMap((batch) => [...batch]));
  return {
    progress,
    messages,
    texts: messages.map(({ value }) => String(value)),
    nextOffset: progress.at(-1)?.nextOffset ?? offset,
    error: results.at(-1)?.error as (Error & { code: string }) | undefined,
  };
}

function edited(batch: Buffer, edit: (batch: Buffer) => unknown) {
  edit(batch);
  return withChecksum(batch);
}

async function marker(offset: number, producerId: bigint, outcome: 'abort' | 'commit') {
  const builder = new BatchBuilder();
  builder.append({
    key: Buffer.from([0, 0, 0, outcome === 'abort' ? 0 : 1]),
    value: Buffer.alloc(6),
    timestamp: T0,
  });
  return edited(await stored(offset, builder, { producerId }), (batch) =>
    batch.writeInt16BE(0x30, 21),
  );
}

describe('decoding fetched batches', () => {
  const field = fc.option(fc.uint8Array({ maxLength: 40 }).map((bytes) => Buffer.from(bytes)));
  const record = fc.record({
    key: field,
    value: field,
    timestamp: fc.integer({ min: 0, max: 2 ** 45 }),
    headers: fc.array(fc.record({ key: fc.string(), value: field }), { maxLength: 2 }),
  });
  const batch = fc.record({
    records: fc.array(record, { minLength: 1 }),
    codec: fc.constantFrom(...codecs),
    gap: fc.nat(3),
  });

  test('gives the records from any offset, in any mix of codecs and any size of slice', async () => {
    const property = fc.asyncProperty(
      fc.array(batch, { minLength: 1 }),
      fc.nat(12),
      fc.integer({ min: 1, max: 3000 }),
      async (batches, offset, maxBytes) => {
        const [bytes, expected]: [Buffer[], { offset: number }[]] = [[], []];
        let next = 0;
        for (const { records, codec, gap } of batches) {
          const builder = new BatchBuilder();
          for (const input of records) builder.append(input);
          bytes.push(await stored((next += gap), builder, { codec }));
          expected.push(
            ...records.map((input) => ({ topic: 't', partition: 0, offset: next++, ...input })),
          );
        }
        const { messages, nextOffset, error } = await decode(bytes, { offset, maxBytes });
        expect(messages).toEqual(expected.filter((message) => message.offset >= offset));
        expect([nextOffset, error]).toEqual([Math.max(next, offset), undefined]);
      },
    );
    await fc.assert(property, seeded);
  });

  test('makes one RecordBatch of many small batches, but one for each leader epoch', async () => {
    const options = (i: number) => ({ codec: codecs[i % 5], leaderEpoch: i < 60 ? 3 : 4 });
    const { progress } = await decode(
      await Promise.all(Array.from({ length: 100 }, (_, i) => stored(i, batchOf('a'), options(i)))),
    );
    expect(progress).toMatchObject([
      { startOffset: 0, nextOffset: 60, leaderEpoch: 3, batches: [{ length: 60 }] },
      { startOffset: 60, nextOffset: 100, leaderEpoch: 4, batches: [{ length: 40 }] },
    ]);
  });

  test('drops a last batch that is cut anywhere, and does not pass it', async () => {
    const [whole, last] = [await stored(0, batchOf('a')), await stored(1, batchOf('b'))];
    for (let length = 0; length < last.length; length++) {
      expect(await decode([whole, last.subarray(0, length)])).toMatchObject({
        texts: ['a'],
        nextOffset: 1,
        error: undefined,
      });
    }
  });

  test('passes the end of a batch that compaction has thinned or emptied', async () => {
    const thinned = edited(await stored(0, batchOf('a')), (bytes) => bytes.writeInt32BE(4, 23));
    const emptied = edited(await stored(5, batchOf()), (bytes) => bytes.writeInt32BE(2, 23));
    expect(await decode([thinned, emptied])).toMatchObject({ texts: ['a'], nextOffset: 8 });
    expect((await decode([emptied], { offset: 6 })).progress).toMatchObject([
      { batches: [], nextOffset: 8 },
    ]);
  });

  test('drops aborted records up to the abort marker, from an unsorted list', async () => {
    const [one, other] = [2n ** 60n, 2n ** 60n + 1n];
    const batches = [
      await marker(0, one, 'abort'),
      await stored(1, batchOf('aborted'), { producerId: one, codec: 'lz4' }),
      await stored(2, batchOf('kept 1'), { producerId: other }),
      await marker(3, other, 'commit'),
      await stored(4, batchOf('aborted'), { producerId: other }),
      await marker(5, one, 'abort'),
      await stored(6, batchOf('kept 2'), { producerId: one }),
      await stored(7, batchOf('aborted'), { producerId: other }),
      await marker(8, other, 'abort'),
    ];
    const aborted = [
      { producerId: other, firstOffset: 4 },
      { producerId: one, firstOffset: 1 },
    ];
    expect(await decode(batches, { aborted })).toMatchObject({
      texts: ['kept 1', 'kept 2'],
      nextOffset: 9,
    });
  });

  test.each<[string, (batch: Buffer) => unknown, string, RegExp]>([
    ['a flipped bit', (bytes) => (bytes[66] ^= 1), 'CORRUPT_BATCH', /checksum/],
    ['a negative length', (bytes) => bytes.writeInt32BE(-12, 8), 'CORRUPT_BATCH', /length/],
    [
      'a huge count',
      (bytes) => edited(bytes, () => bytes.writeInt32BE(2 ** 31 - 1, 57)),
      'CORRUPT_BATCH',
      /impossible/,
    ],
    [
      'a negative count',
      (bytes) => edited(bytes, () => bytes.writeInt32BE(-1, 57)),
      'CORRUPT_BATCH',
      /impossible/,
    ],
    [
      'offsets past its end',
      (bytes) => edited(bytes, () => bytes.writeInt32BE(0, 23)),
      'CORRUPT_BATCH',
      /past its end/,
    ],
    [
      'an offset that goes back',
      (bytes) => bytes.writeBigInt64BE(0n, 0),
      'CORRUPT_BATCH',
      /repeats/,
    ],
    [
      'an offset past 2^53',
      (bytes) => bytes.writeBigInt64BE(2n ** 53n, 0),
      'CORRUPT_BATCH',
      /2\^53/,
    ],
    [
      'an unknown codec',
      (bytes) => edited(bytes, () => bytes.writeInt16BE(7, 21)),
      'CORRUPT_BATCH',
      /compression 7/,
    ],
    [
      'the wrong codec',
      (bytes) => edited(bytes, () => bytes.writeInt16BE(4, 21)),
      'CORRUPT_BATCH',
      /decompressed/,
    ],
    ['message format v0', (bytes) => (bytes[16] = 0), 'UNSUPPORTED_RECORD_FORMAT', /format v0/],
    ['message format v1', (bytes) => (bytes[16] = 1), 'UNSUPPORTED_RECORD_FORMAT', /format v1/],
  ])('delivers what precedes a batch with %s, and then stops', async (_, spoil, code, words) => {
    const bad = await stored(1, batchOf('b', 'c'));
    spoil(bad);
    const outcome = await decode([
      await stored(0, batchOf('a')),
      bad,
      await stored(3, batchOf('d')),
    ]);
    expect(outcome).toMatchObject({ texts: ['a'], nextOffset: 1, error: { code } });
    expect(outcome.error?.message).toMatch(words);
    expect(outcome.error?.message).toMatch(/ffset 1 of t partition 0/);
  });

  test('does not wait for the rest of a first batch whose length lies', async () => {
    const batch = await stored(0, batchOf('a'));
    batch.writeInt32BE(2 ** 31 - 1, 8);
    expect((await decode([batch])).error?.code).toBe('CORRUPT_BATCH');
  });

  test('refuses a compression bomb', async () => {
    const member = await (await loadCodec('gzip')).compress(Buffer.alloc(8 * 1024 * 1024));
    const bomb = Buffer.concat([
      (await stored(0, batchOf('a'), { codec: 'gzip' })).subarray(0, 61),
      ...Array(500).fill(member),
    ]);
    expect(
      (await decode([edited(bomb, () => bomb.writeInt32BE(bomb.length - 12, 8))])).error?.code,
    ).toBe('BATCH_TOO_LARGE');
  });

  test('meets any damage, even under a right checksum, with ordered records or a known error', async () => {
    const samples = await Promise.all(
      codecs.map((codec) => stored(1, batchOf('one', null, 'three'), { codec, producerId: 5n })),
    );
    const before = await stored(0, batchOf('a'));
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(
      fc.constantFrom(...samples),
      edits,
      fc.boolean(),
      async (sample, changes, isAborted) => {
        const damaged = Buffer.from(sample);
        for (const [at, byte] of changes) damaged[at % damaged.length] = byte;
        const aborted = isAborted ? [{ producerId: 5n, firstOffset: 1 }] : [];
        const { messages, nextOffset, error } = await decode([before, withChecksum(damaged)], {
          aborted,
        });
        const offsets = [...messages.map(({ offset }) => offset), nextOffset];
        expect(offsets[0]).toBe(0);
        expect(offsets.filter((offset, i) => !(i === 0 || offset > offsets[i - 1]))).toEqual([]);
        if (error) expect(error.code).toMatch(/^(CORRUPT_BATCH|UNSUPPORTED_RECORD_FORMAT)$/);
      },
    );
    await fc.assert(property, { ...seeded, numRuns: 3000 });
  });
});

test('a sequence wraps from 2^31 - 1 to 0', () => {
  expect([
    sequenceAfter(2 ** 31 - 2, 1),
    sequenceAfter(2 ** 31 - 1, 1),
    sequenceAfter(2 ** 31 - 2, 5),
  ]).toEqual([2 ** 31 - 1, 0, 3]);
});
