import type * as Native from '@node-rs/crc32';
import { requireInstalled } from './require-installed.js';

export type Crc = (bytes: Uint8Array) => number;

/** Loads at its first use. A bundle that ships without the native library gets the slower one. */
export function nativeCrc(name: 'crc32' | 'crc32c', slower: () => Crc): Crc {
  const choose = (): Crc => {
    try {
      return (requireInstalled('@node-rs/crc32') as typeof Native)[name];
    } catch {
      return slower();
    }
  };
  let chosen: Crc | undefined;
  return (bytes) => (chosen ??= choose())(bytes);
}
