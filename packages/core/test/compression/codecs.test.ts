import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadCodec } from '../../src/compression/load-codec.js';

const MIB = 1024 * 1024;
const seeded = { seed: 7, numRuns: 300 };
const text = (bytes: number) => Buffer.alloc(bytes, 'the wheel turns, 0123456789; ');
const int32 = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');

describe.each(['gzip', 'snappy', 'lz4', 'zstd'] as const)('%s', (name) => {
  test('gives back any bytes, with a limit of exactly their size', async () => {
    const codec = await loadCodec(name);
    const property = fc.asyncProperty(fc.uint8Array(), fc.nat(50), async (piece, repeats) => {
      const bytes = Buffer.concat(Array<Uint8Array>(repeats).fill(piece));
      const packed = await codec.compress(new Uint8Array(bytes));
      expect((await codec.decompress(packed, bytes.length)).equals(bytes)).toBe(true);
    });
    await fc.assert(property, seeded);
  });

  test('handles large input, and refuses it one byte over the limit', async () => {
    const codec = await loadCodec(name);
    const bytes = Buffer.concat([text(5 * MIB), randomBytes(MIB)]);
    const packed = await codec.compress(bytes);
    expect(packed.length).toBeLessThan(2 * MIB);
    expect((await codec.decompress(packed, bytes.length)).equals(bytes)).toBe(true);
    await expect(codec.decompress(packed, bytes.length - 1)).rejects.toMatchObject({
      code: 'DECOMPRESSED_TOO_LARGE',
    });
  });

  test('refuses input that is cut anywhere', async () => {
    const codec = await loadCodec(name);
    const packed = await codec.compress(text(2000));
    for (let length = 0; length < packed.length; length++) {
      await expect(codec.decompress(packed.subarray(0, length), MIB)).rejects.toMatchObject({
        code: 'CORRUPT_COMPRESSED_DATA',
      });
    }
  });

  test('meets damage with a known error or output within the limit', async () => {
    const codec = await loadCodec(name);
    const packed = await codec.compress(text(5000));
    const edits = fc.array(fc.tuple(fc.nat(packed.length - 1), fc.nat(255)), { minLength: 1 });
    const property = fc.asyncProperty(edits, async (changes) => {
      const damaged = Buffer.from(packed);
      for (const [at, byte] of changes) damaged[at] = byte;
      await codec.decompress(damaged, 6000).then(
        (output) => expect(output.length).toBeLessThanOrEqual(6000),
        (error) => expect(error.code).toMatch(/^(CORRUPT_COMPRESSED_DATA|DECOMPRESSED_TOO_LARGE)$/),
      );
    });
    await fc.assert(property, seeded);
  });
});

test.each(['gzip', 'lz4', 'zstd'] as const)(
  '%s reads joined frames, under one limit',
  async (name) => {
    const codec = await loadCodec(name);
    const parts = [text(3000), Buffer.from('and more')];
    const joined = Buffer.concat(await Promise.all(parts.map((part) => codec.compress(part))));
    expect(await codec.decompress(joined, 3008)).toEqual(Buffer.concat(parts));
    await expect(codec.decompress(joined, 3007)).rejects.toMatchObject({
      code: 'DECOMPRESSED_TOO_LARGE',
    });
  },
);

test('snappy reads xerial framing', async () => {
  const codec = await loadCodec('snappy');
  const chunks = [await codec.compress(text(100)), await codec.compress(Buffer.from('!'))];
  const stream = Buffer.concat([
    Buffer.from('82534e41505059000000000100000001', 'hex'),
    ...chunks.flatMap((chunk) => [int32(chunk.length), chunk]),
  ]);
  const expected = `${text(100)}!`;
  expect(String(await codec.decompress(stream, 101))).toBe(expected);
  expect(String(await codec.decompress(Buffer.concat([stream, stream]), 202))).toBe(
    expected.repeat(2),
  );
});

/** A frame with no content size, of blocks that each repeat one byte 128 Ki times. */
function zstdRuns(blocks: number) {
  const block = (isLast: boolean) => Buffer.from([isLast ? 3 : 2, 0, 0x10, 0x61]);
  const rest = Array.from({ length: blocks }, (_, index) => block(index === blocks - 1));
  return Buffer.concat([Buffer.from('28b52ffd0058', 'hex'), ...rest]);
}

test('zstd reads a frame with no content size, after a skippable one', async () => {
  const codec = await loadCodec('zstd');
  const bytes = Buffer.concat([Buffer.from('502a4d1802000000ffff', 'hex'), zstdRuns(24)]);
  expect((await codec.decompress(bytes, 3 * MIB)).equals(Buffer.alloc(3 * MIB, 'a'))).toBe(true);
});

test('zstd stops a frame of 12 GiB at the limit', async () => {
  const codec = await loadCodec('zstd');
  await expect(codec.decompress(zstdRuns(100_000), MIB)).rejects.toMatchObject({
    code: 'DECOMPRESSED_TOO_LARGE',
  });
});

test('an unknown name lists the known ones', async () => {
  await expect(loadCodec('brotli' as never)).rejects.toThrow(/gzip, snappy, lz4, zstd/);
});
