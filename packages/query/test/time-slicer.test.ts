import { expect, onTestFinished, test, vi } from 'vitest';
import { TimeSlicer } from '../src/engine/time-slicer.js';

async function chunkSizes(length, msPerRecord) {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const sizes = [];
  await new TimeSlicer().forEachChunk({ length }, (start, end) => {
    sizes.push(end - start);
    now += (end - start) * msPerRecord;
  });
  expect(sizes.reduce((sum, size) => sum + size)).toBe(length);
  return sizes;
}

test.each([
  [0, 512],
  [0.001, 512],
  [0.25, 20],
  [100, 8],
])('records that take %d ms each go %i at a time', async (msPerRecord, rows) => {
  expect(Math.max(...(await chunkSizes(2000, msPerRecord)))).toBe(rows);
});
