// Kafka's primitives are big-endian. "Flexible" versions write lengths as unsigned varints of
// length + 1, and end each struct with tagged fields.

const TWO_TO_32 = 2 ** 32;
/** Bytes this long are sent from where they lie. */
const MIN_UNCOPIED_BYTES = 8 * 1024;
const CHUNK_BYTES = 512;

/** Exact up to 2^53; a caller that needs more checks or reads a bigint. */
export function readInt64(buffer: Buffer, at: number): number {
  return buffer.readInt32BE(at) * TWO_TO_32 + buffer.readUInt32BE(at + 4);
}

export function writeInt64(buffer: Buffer, at: number, value: number): void {
  const high = Math.floor(value / TWO_TO_32);
  buffer.writeInt32BE(high, at);
  buffer.writeUInt32BE(value - high * TWO_TO_32, at + 4);
}

export interface Dialect {
  readonly version: number;
  readonly flexible: boolean;
}

export class WireWriter implements Dialect {
  readonly version: number;
  readonly flexible: boolean;
  /** Valid from one `reserve` to the next. */
  buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  private readonly chunks: Buffer[] = [];
  private start = 0;
  private position = 0;

  constructor({ version, flexible }: Dialect) {
    this.version = version;
    this.flexible = flexible;
  }

  /** Returns where in `buffer` to write that many bytes. */
  reserve(length: number): number {
    if (this.position + length > this.buffer.length) {
      this.cut();
      this.buffer = Buffer.allocUnsafe(Math.max(length, this.buffer.length * 2));
      this.start = this.position = 0;
    }
    return (this.position += length) - length;
  }

  unsignedVarint(value: number): void {
    for (let rest = value; ; rest >>>= 7) {
      const at = this.reserve(1);
      this.buffer[at] = rest < 128 ? rest : (rest & 127) | 128;
      if (rest < 128) return;
    }
  }

  /** -1 is null. */
  length(value: number, classicWidth: 2 | 4): void {
    if (this.flexible) return this.unsignedVarint(value + 1);
    const at = this.reserve(classicWidth);
    this.buffer.writeIntBE(value, at, classicWidth);
  }

  raw(bytes: Buffer): void {
    if (bytes.length < MIN_UNCOPIED_BYTES) {
      const at = this.reserve(bytes.length);
      this.buffer.set(bytes, at);
    } else {
      this.cut();
      this.chunks.push(bytes);
    }
  }

  finish(): Buffer[] {
    this.cut();
    return this.chunks;
  }

  private cut(): void {
    if (this.position > this.start)
      this.chunks.push(this.buffer.subarray(this.start, this.position));
    this.start = this.position;
  }
}

/** Throws a `RangeError` rather than read past the end, or trust a length that cannot be. */
export class WireReader implements Dialect {
  readonly version: number;
  readonly flexible: boolean;
  readonly buffer: Buffer;
  private position = 0;

  constructor(buffer: Buffer, { version, flexible }: Dialect) {
    this.buffer = buffer;
    this.version = version;
    this.flexible = flexible;
  }

  /** Passes that many bytes, and returns where they start. */
  advance(length: number): number {
    this.expect(length);
    return (this.position += length) - length;
  }

  raw(length: number): Buffer {
    const start = this.advance(length);
    return this.buffer.subarray(start, start + length);
  }

  unsignedVarint(): number {
    for (let value = 0, scale = 1; scale < TWO_TO_32; scale *= 128) {
      const byte = this.buffer.readUInt8(this.advance(1));
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new RangeError('a varint is too long');
  }

  /** -1 is null. */
  length(classicWidth: 2 | 4): number {
    const length = this.flexible
      ? this.unsignedVarint() - 1
      : this.buffer.readIntBE(this.advance(classicWidth), classicWidth);
    if (length !== -1) this.expect(length);
    return length;
  }

  skipTaggedFields(): void {
    for (let count = this.flexible ? this.unsignedVarint() : 0; count > 0; count--) {
      this.unsignedVarint();
      this.advance(this.unsignedVarint());
    }
  }

  private expect(length: number): void {
    const left = this.buffer.length - this.position;
    if (length < 0 || length > left) throw new RangeError(`it needs ${length} bytes of ${left}`);
  }
}
