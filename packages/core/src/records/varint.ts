// Kafka's signed varints: zigzag, then seven bits a byte, lowest first.

const FAST_LIMIT = 2 ** 30;
const MAX_VARINT_BYTES = 10;

export function varintSize(value: number): number {
  const magnitude = value < 0 ? -value - 1 : value;
  let size = 1;
  for (let limit = 64; magnitude >= limit; limit *= 128) size++;
  return size;
}

/** Returns the position after what it wrote. */
export function writeVarint(buffer: Uint8Array, position: number, value: number): number {
  if (value >= FAST_LIMIT || value < -FAST_LIMIT) return writeLarge(buffer, position, value);
  let rest = (value << 1) ^ (value >> 31);
  while (rest > 127) {
    buffer[position++] = (rest & 127) | 128;
    rest >>>= 7;
  }
  buffer[position] = rest;
  return position + 1;
}

// The sign is kept apart, as doubling a large number would round it.
function writeLarge(buffer: Uint8Array, position: number, value: number): number {
  const magnitude = value < 0 ? -value - 1 : value;
  let byte = (magnitude % 64) * 2 + (value < 0 ? 1 : 0);
  for (let rest = Math.floor(magnitude / 64); rest > 0; rest = Math.floor(rest / 128)) {
    buffer[position++] = byte | 128;
    byte = rest % 128;
  }
  buffer[position] = byte;
  return position + 1;
}

/** A position in a buffer. Its caller checks `position` against the end that it expects. */
export class VarintCursor {
  readonly buffer: Buffer;
  position: number;

  constructor(buffer: Buffer, position: number) {
    this.buffer = buffer;
    this.position = position;
  }

  /** Gives NaN, which fails every bounds check, for a varint that is too long. */
  next(): number {
    const first = this.buffer[this.position++] ?? 0;
    if (first < 128) return (first >>> 1) ^ -(first & 1);
    const second = this.buffer[this.position] ?? 0;
    if (second >= 128) return this.nextLarge(first);
    this.position++;
    return (((first & 127) | (second << 7)) >>> 1) ^ -(first & 1);
  }

  private nextLarge(first: number): number {
    let magnitude = (first & 127) >>> 1;
    for (let count = 1, scale = 64; count < MAX_VARINT_BYTES; count++, scale *= 128) {
      const byte = this.buffer[this.position++] ?? 0;
      magnitude += (byte & 127) * scale;
      if (byte < 128) return first & 1 ? -magnitude - 1 : magnitude;
    }
    return NaN;
  }
}
