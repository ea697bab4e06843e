import zlib from 'node:zlib';
import type * as Native from '@node-rs/crc32';
import { requireInstalled } from '../compression/require-installed.js';

type Crc32 = (bytes: Uint8Array) => number;

let chosen: Crc32 | undefined;

export function crc32(bytes: Uint8Array): number {
  return (chosen ??= choose())(bytes);
}

/** The native library can be twice as fast as zlib, but a bundle may ship without it. */
function choose(): Crc32 {
  try {
    return (requireInstalled('@node-rs/crc32') as typeof Native).crc32;
  } catch {
    return zlib.crc32;
  }
}
