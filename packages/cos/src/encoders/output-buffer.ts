/** Smaller buffers come cheaply from the allocator. Larger ones cost a page fault every 4 KiB. */
const MIN_POOLED_BYTES = 128 * 1024;
/** A small object must not take the buffer that the next large one needs. */
const MAX_WASTE = 8;

/** Keeps the large buffers of finished uploads for the next objects. */
export class BufferPool {
  readonly #limitBytes: number;
  readonly #lent = new WeakSet<ArrayBufferLike>();
  #free: ArrayBufferLike[] = [];

  constructor(limitBytes: number) {
    this.#limitBytes = limitBytes;
  }

  /** At least this long, with undefined contents. */
  take(bytes: number): Buffer {
    if (bytes < MIN_POOLED_BYTES) return Buffer.allocUnsafe(bytes);
    const index = this.#free.findLastIndex(
      ({ byteLength }) => byteLength >= bytes && byteLength <= bytes * MAX_WASTE,
    );
    const [reused] = index < 0 ? [] : this.#free.splice(index, 1);
    // A little extra lets it serve the next segment too, which is never of just the same size.
    const memory = reused ?? Buffer.allocUnsafeSlow(Math.ceil(bytes * 1.125)).buffer;
    this.#lent.add(memory);
    return Buffer.from(memory);
  }

  /** Takes back the buffer that `bytes` lies in, if it came from here. */
  give(bytes: Uint8Array): void {
    if (!this.#lent.delete(bytes.buffer)) return;
    this.#free.push(bytes.buffer);
    let freeBytes = this.#free.reduce((sum, memory) => sum + memory.byteLength, 0);
    while (freeBytes > this.#limitBytes) freeBytes -= this.#free.shift()?.byteLength ?? freeBytes;
  }

  clear(): void {
    this.#free = [];
  }
}

/** An object's bytes so far. Call `reserve`, write to its result at `length`, and move `length`. */
export class OutputBuffer {
  length = 0;
  #buffer: Buffer;
  readonly #pool: BufferPool;

  constructor(expectedBytes = 0, pool = new BufferPool(0)) {
    this.#pool = pool;
    this.#buffer = pool.take(expectedBytes);
  }

  get bytes(): Buffer {
    return this.#buffer.subarray(0, this.length);
  }

  /** The buffer, with room for so many more bytes. An earlier result may no longer be used. */
  reserve(bytes: number): Buffer {
    const outgrown = this.#buffer;
    if (this.length + bytes <= outgrown.length) return outgrown;
    this.#buffer = this.#pool.take(Math.max(this.length + bytes, Math.ceil(outgrown.length * 1.5)));
    outgrown.copy(this.#buffer, 0, 0, this.length);
    this.#pool.give(outgrown);
    return this.#buffer;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length).set(bytes, this.length);
    this.length += bytes.length;
  }

  appendByte(byte: number): void {
    this.reserve(1)[this.length++] = byte;
  }

  appendText(text: string): void {
    const buffer = this.reserve(Buffer.byteLength(text));
    this.length += buffer.write(text, this.length);
  }
}
