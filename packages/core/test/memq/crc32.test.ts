import { randomBytes } from 'node:crypto';
import zlib from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { requireInstalled } from '../../src/compression/require-installed.js';

vi.mock('../../src/compression/require-installed.js', { spy: true });

test.each(['with', 'without'])("the CRC is zlib's %s the native library", async (library) => {
  const load = vi.mocked(requireInstalled).mockClear();
  if (library === 'without') {
    load.mockImplementationOnce(() => {
      throw new Error('It is not installed.');
    });
  }
  vi.resetModules();
  const { crc32 } = await import('../../src/memq/crc32.js');

  expect(crc32(Buffer.from('123456789'))).toBe(0xcbf43926);
  expect(crc32(Buffer.alloc(0))).toBe(0);
  const object = randomBytes(70_000);
  for (const length of [0, 1, 127, 128, 65_537]) {
    const message = object.subarray(41, 41 + length);
    expect(crc32(message)).toBe(zlib.crc32(message));
  }
  expect(load.mock.results.map(({ type }) => type)).toEqual([
    library === 'with' ? 'return' : 'throw',
  ]);
});
