import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeCheckpoint, encodeCheckpoint, MAX_INTENTS } from '../../src/pipeline/checkpoint.js';

const seeded = { seed: 1, numRuns: 500 };
const commit = (offset, metadata) => ({ topic: 't', partition: 0, offset, metadata });
const large = fc.integer({ min: 1, max: 2 ** 48 });
const checkpoints = fc
  .record({
    offset: large,
    topicId: fc.string({ maxLength: 32 }),
    firstPartitionCount: fc.nat(),
    storedUntil: large,
    intents: fc.array(
      fc.record({
        endOffset: large,
        cutAt: large,
        bytes: large,
        leaderEpoch: fc.integer({ min: -1 }),
      }),
      {
        maxLength: MAX_INTENTS,
      },
    ),
  })
  .map((checkpoint) => {
    let end = checkpoint.offset;
    const intents = checkpoint.intents.map((intent) => ({
      ...intent,
      endOffset: (end += intent.endOffset),
    }));
    return { ...checkpoint, intents };
  });

test('version 1 reads as it was released', () => {
  expect(
    decodeCheckpoint(commit(5, 'millrace:1:[5,"ab12",6,40,[[9,1700000000000,812,3]]]')),
  ).toEqual({
    offset: 5,
    topicId: 'ab12',
    firstPartitionCount: 6,
    storedUntil: 40,
    intents: [{ endOffset: 9, cutAt: 1700000000000, bytes: 812, leaderEpoch: 3 }],
  });
});

test('a checkpoint round-trips within the size that Kafka allows', () => {
  fc.assert(
    fc.property(checkpoints, (checkpoint) => {
      const metadata = encodeCheckpoint(checkpoint);
      expect(Buffer.byteLength(metadata)).toBeLessThan(3000);
      expect(decodeCheckpoint(commit(checkpoint.offset, metadata))).toEqual(checkpoint);
    }),
    seeded,
  );
});

test("another client's metadata, or ours at a moved offset, holds no intents", () => {
  expect(decodeCheckpoint(commit(5, 'member-17'))).toBeUndefined();
  expect(decodeCheckpoint(commit(5, undefined))).toBeUndefined();
  expect(decodeCheckpoint(commit(2, 'millrace:1:[5,"",1,0,[[9,1,1,1]]]'))).toBeUndefined();
});

test.each([
  'millrace:2:[5]',
  'millrace:1:[5,"",1,0,[[5,1,1,1]]]',
  `millrace:1:${'['.repeat(4000)}`,
])('unreadable metadata stops the run: %#', (metadata) =>
  expect(() => decodeCheckpoint(commit(5, metadata))).toThrow(/newer Millrace/),
);

test('damaged metadata is refused by name, or still has ascending intents', () => {
  fc.assert(
    fc.property(
      checkpoints,
      fc.nat(),
      fc.nat(5),
      fc.oneof(fc.string(), fc.json()),
      (checkpoint, at, cut, text) => {
        const whole = encodeCheckpoint(checkpoint);
        const start = at % whole.length;
        let decoded;
        try {
          decoded = decodeCheckpoint(
            commit(checkpoint.offset, whole.slice(0, start) + text + whole.slice(start + cut)),
          );
        } catch (error) {
          return void expect(error.code).toBe('UNREADABLE_COMMIT');
        }
        const ends = [
          checkpoint.offset,
          ...(decoded?.intents ?? []).map((intent) => intent.endOffset),
        ];
        expect(ends).toEqual([...new Set(ends)].sort((a, b) => a - b));
      },
    ),
    seeded,
  );
});
