import { crc32c as native } from '@node-rs/crc32';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { portableCrc32c } from '../../src/kafka/protocol/crc32c.js';

test('the portable CRC32C agrees with the native one, at any length and alignment', () => {
  const portable = portableCrc32c();
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300, size: 'max' }), fc.nat(7), (all, skipped) => {
      const bytes = all.subarray(skipped);
      expect(portable(bytes)).toBe(native(bytes));
    }),
    { seed: 1, numRuns: 500 },
  );
});
