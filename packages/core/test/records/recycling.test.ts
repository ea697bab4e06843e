import { expect, test } from 'vitest';
import { allocateRecyclable, claim, settle } from '../../src/records/recycling.js';

const BYTES = 200_000;

test('a buffer is used again once, and only after its last claim is settled', () => {
  const bytes = allocateRecyclable(BYTES);
  const isReused = () => allocateRecyclable(BYTES).buffer === bytes.buffer;
  claim(bytes.subarray(5), 3);
  settle(bytes, 2);
  expect(isReused()).toBe(false);
  settle(bytes);
  expect([isReused(), isReused()]).toEqual([true, false]);
});

test('settling frees nothing that was never claimed, or that came from elsewhere', () => {
  const [unclaimed, foreign] = [allocateRecyclable(BYTES), Buffer.alloc(BYTES)];
  claim(foreign);
  for (const bytes of [unclaimed, foreign]) {
    settle(bytes);
    expect(allocateRecyclable(BYTES).buffer).not.toBe(bytes.buffer);
  }
});
