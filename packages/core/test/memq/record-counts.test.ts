import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstOffsetOf } from '../../src/memq/offsets.js';
import { RecordCounts } from '../../src/memq/record-counts.js';

const source = { topic: 'logs', partition: 1 };

test('the count is exact over objects that were read lately', () => {
  const sizes = fc.array(fc.nat(20), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(sizes, fc.nat(), fc.nat(), (objects, a, b) => {
      const counts = new RecordCounts();
      objects.forEach((size, at) => counts.note(source, at, size));
      const offsets = objects.flatMap((size, at) =>
        Array.from({ length: size }, (_, index) => firstOffsetOf(at) + index),
      );
      offsets.push(firstOffsetOf(objects.length));
      const [from, to] = [a % offsets.length, b % offsets.length].sort((x, y) => x - y);
      expect(counts.between(source, offsets[from], offsets[to])).toBe(to - from);
    }),
    { seed: 1 },
  );
});

test("an unread object counts as one record, as a commit's hint, or as the topic's mean", () => {
  const counts = new RecordCounts();
  const threeObjects = () => counts.between(source, 0, firstOffsetOf(3));
  expect(threeObjects()).toBe(3);
  counts.suggestMean('logs', 50);
  expect(threeObjects()).toBe(150);
  counts.note({ ...source, partition: 0 }, 0, 10);
  counts.note({ ...source, partition: 0 }, 1, 30);
  counts.suggestMean('logs', 50);
  expect(threeObjects()).toBe(60);
});

test('a position past the mean still has something left of its object', () => {
  expect(new RecordCounts().between(source, 500, firstOffsetOf(1))).toBe(1);
});
