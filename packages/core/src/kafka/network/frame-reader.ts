// A reply is length:int32, then that many bytes.

import { allocateRecyclable } from '../../records/recycling.js';

const SCRATCH_BYTES = 16 * 1024;
const LENGTH_BYTES = 4;

/**
 * Cuts a socket's bytes into replies. Once a reply's length is known, the socket reads straight
 * into a buffer of that size, so all but the first few kilobytes are never copied.
 */
export class FrameReader {
  private readonly scratch = Buffer.allocUnsafeSlow(SCRATCH_BYTES);
  private readonly lengthBytes = Buffer.alloc(LENGTH_BYTES);
  /** Being filled: the length, and then the reply. */
  private target: Buffer = this.lengthBytes;
  private filled = 0;
  private readonly checkLength: (length: number) => void;
  private readonly onFrame: (frame: Buffer) => void;

  /** `checkLength` throws to refuse a reply before it is allocated. */
  constructor(checkLength: (length: number) => void, onFrame: (frame: Buffer) => void) {
    this.checkLength = checkLength;
    this.onFrame = onFrame;
  }

  /** Where the socket is to read next. */
  nextBuffer(): Buffer {
    const isLarge = this.target.length - this.filled > SCRATCH_BYTES;
    return isLarge ? this.target.subarray(this.filled) : this.scratch;
  }

  /** The socket has read `count` bytes into what `nextBuffer` gave. */
  received(count: number, buffer: Uint8Array): void {
    if (buffer !== this.scratch) return this.advance(count);
    for (let position = 0; position < count;) {
      const copied = this.scratch.copy(this.target, this.filled, position, count);
      position += copied;
      this.advance(copied);
    }
  }

  private advance(count: number): void {
    const { target } = this;
    this.filled += count;
    if (this.filled < target.length) return;
    this.filled = 0;
    if (target === this.lengthBytes) {
      const length = target.readInt32BE(0);
      this.checkLength(length);
      this.target = allocateRecyclable(length);
    } else {
      this.target = this.lengthBytes;
      this.onFrame(target);
    }
  }
}
