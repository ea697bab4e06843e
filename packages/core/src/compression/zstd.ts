// frame: magic:u32 descriptor:u8 [window:u8] [dictionary] [contentSize] blocks [checksum:u32]
// block: header:u24 (last:1 type:2 size:21) bytes

import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import nodeZlib from 'node:zlib';
import type * as Wasm from '@bokuweb/zstd-wasm';
import { messageOf } from '../errors.js';
import {
  asBuffer,
  expandAll,
  INLINE_COMPRESS_BYTES,
  INLINE_DECOMPRESS_BYTES,
  splitFrames,
  take,
  tooLarge,
  type Format,
} from './codec.js';
import { requireInstalled } from './require-installed.js';
import { compressorChunkSize, zlibLimits } from './zlib-limits.js';

const MAGIC = 0xfd2fb528;
const SINGLE_SEGMENT = 0x20;
const HAS_CHECKSUM = 0x04;
const RUN_BLOCK = 1;
const COMPRESSED_BLOCK = 2;
const MAX_BLOCK_BYTES = 128 * 1024;
const DEFAULT_LEVEL = 3;
/** WebAssembly runs on the event loop, so it writes a frame of this much input in each turn. */
const WASM_FRAME_BYTES = 1024 * 1024;
const WASM_OUT_OF_ROOM = 'code -70';

interface Frame {
  bytes: Buffer;
  declaredBytes: number | undefined;
  /** No output can be larger. */
  boundBytes: number;
}

interface Engine {
  compress(bytes: Buffer, level: number): Buffer | Promise<Buffer>;
  expand(frame: Frame, roomBytes: number): Buffer | Promise<Buffer>;
}

type Callback = (error: Error | null, output: Buffer) => void;

/** What node:zlib has from Node 22.15. */
interface BuiltInZstd {
  constants: { ZSTD_c_compressionLevel: number };
  zstdCompress: (bytes: Buffer, options: object, callback: Callback) => void;
  zstdDecompress: (bytes: Buffer, options: object, callback: Callback) => void;
  zstdCompressSync: (bytes: Buffer, options: object) => Buffer;
  zstdDecompressSync: (bytes: Buffer, options: object) => Buffer;
}

export async function loadZstd(): Promise<Format> {
  const engine =
    'zstdCompress' in nodeZlib
      ? builtInEngine(nodeZlib as unknown as BuiltInZstd)
      : await wasmEngine();
  return {
    compress: (bytes, level = DEFAULT_LEVEL) => engine.compress(bytes, level),

    // node:zlib stops after one frame and takes a cut one for whole, so frames are split here.
    decompress(bytes, maxBytes) {
      let sinceTurnBytes = 0;
      return expandAll(splitFrames(bytes, MAGIC, readFrame), maxBytes, async (frame, roomBytes) => {
        if ((frame.declaredBytes ?? 0) > roomBytes) throw tooLarge(maxBytes);
        if (sinceTurnBytes >= INLINE_DECOMPRESS_BYTES) sinceTurnBytes = await nextTurn(0);
        sinceTurnBytes += frame.boundBytes;
        return engine.expand(frame, roomBytes);
      });
    },
  };
}

function readFrame(bytes: Buffer): Frame {
  const descriptor = bytes.readUInt8(4);
  const isSingleSegment = (descriptor & SINGLE_SEGMENT) !== 0;
  const sizeWidth = descriptor >> 6 === 0 ? Number(isSingleSegment) : 1 << (descriptor >> 6);
  let position = (isSingleSegment ? 5 : 6) + ((1 << (descriptor & 3)) >> 1);
  let declaredBytes: number | undefined;
  if (sizeWidth === 8) declaredBytes = Number(bytes.readBigUInt64LE(position));
  else if (sizeWidth === 2) declaredBytes = bytes.readUInt16LE(position) + 256;
  else if (sizeWidth > 0) declaredBytes = bytes.readUIntLE(position, sizeWidth);
  position += sizeWidth;

  let boundBytes = 0;
  for (let isLast = false; !isLast;) {
    const header = bytes.readUIntLE(position, 3);
    const type = (header >> 1) & 3;
    isLast = (header & 1) === 1;
    boundBytes += type === COMPRESSED_BLOCK ? MAX_BLOCK_BYTES : header >> 3;
    position += 3 + (type === RUN_BLOCK ? 1 : header >> 3);
  }
  if ((declaredBytes ?? 0) > boundBytes) throw new Error('it declares a size that it cannot hold');
  return {
    bytes: take(bytes, position + (descriptor & HAS_CHECKSUM ? 4 : 0)),
    declaredBytes,
    boundBytes: declaredBytes ?? boundBytes,
  };
}

function builtInEngine(zlib: BuiltInZstd): Engine {
  const compressInPool = promisify(zlib.zstdCompress);
  const expandInPool = promisify(zlib.zstdDecompress);
  return {
    compress(bytes, level) {
      const run = bytes.length <= INLINE_COMPRESS_BYTES ? zlib.zstdCompressSync : compressInPool;
      const options = {
        params: { [zlib.constants.ZSTD_c_compressionLevel]: level },
        chunkSize: compressorChunkSize(bytes.length),
        pledgedSrcSize: bytes.length,
      };
      return run(bytes, options);
    },
    expand({ bytes, declaredBytes, boundBytes }, roomBytes) {
      const run = boundBytes <= INLINE_DECOMPRESS_BYTES ? zlib.zstdDecompressSync : expandInPool;
      const expectedBytes =
        declaredBytes ?? Math.max(bytes.length * 8, boundBytes - MAX_BLOCK_BYTES);
      return run(bytes, zlibLimits(expectedBytes, roomBytes));
    },
  };
}

async function wasmEngine(): Promise<Engine> {
  const wasm = requireInstalled('@bokuweb/zstd-wasm') as typeof Wasm;
  await wasm.init();
  return {
    async compress(bytes, level) {
      const frames = [wasm.compress(bytes.subarray(0, WASM_FRAME_BYTES), level)];
      for (let start = WASM_FRAME_BYTES; start < bytes.length; start += WASM_FRAME_BYTES) {
        await nextTurn();
        frames.push(wasm.compress(bytes.subarray(start, start + WASM_FRAME_BYTES), level));
      }
      return Buffer.concat(frames);
    },
    expand({ bytes, boundBytes }, roomBytes) {
      try {
        const defaultHeapSize = Math.min(boundBytes, roomBytes);
        return asBuffer(wasm.decompress(bytes, { defaultHeapSize }));
      } catch (cause) {
        const isOutOfRoom = boundBytes > roomBytes && messageOf(cause).endsWith(WASM_OUT_OF_ROOM);
        throw isOutOfRoom ? tooLarge(roomBytes) : new Error('a frame is damaged', { cause });
      }
    },
  };
}
