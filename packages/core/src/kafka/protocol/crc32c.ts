import { nativeCrc, type Crc } from '../../compression/native-crc.js';

const POLYNOMIAL = 0x82f63b78;

export const crc32c = nativeCrc('crc32c', portableCrc32c);

/** Takes four bytes a step. Row n of the table is a byte's effect with n more bytes behind it. */
export function portableCrc32c(): Crc {
  const table = Int32Array.from({ length: 4 * 256 }, (_, index) => {
    let crc = index & 255;
    for (let bits = 8 * (1 + (index >> 8)); bits > 0; bits--) {
      crc = (crc >>> 1) ^ (crc & 1 ? POLYNOMIAL : 0);
    }
    return crc;
  });
  const effect = (row: number, byte: number): number => table[(row << 8) | (byte & 255)] ?? 0;
  return (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let crc = -1;
    let at = 0;
    for (; at + 4 <= bytes.length; at += 4) {
      crc ^= view.getInt32(at, true);
      crc = effect(3, crc) ^ effect(2, crc >> 8) ^ effect(1, crc >> 16) ^ effect(0, crc >> 24);
    }
    for (; at < bytes.length; at++) crc = (crc >>> 8) ^ effect(0, crc ^ view.getUint8(at));
    return ~crc >>> 0;
  };
}
