import zlib from 'node:zlib';
import { nativeCrc } from '../compression/native-crc.js';

/** The native library can be twice as fast as zlib. */
export const crc32 = nativeCrc('crc32', () => zlib.crc32);
