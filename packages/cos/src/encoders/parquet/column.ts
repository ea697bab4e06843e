import { OutputBuffer } from '../output-buffer.js';
import type { Integer } from '../typed/exact-values.js';
import type { SchemaElement } from './schema.js';

const PAGE_BYTES = 512 * 1024;
const PAGE_SLOTS = 32 * 1024;
/** Below this, a loop is faster than a call to copy. */
const SHORT_BYTES = 32;

/** A slot is a value or a null. Booleans take a byte each here; other values are in plain encoding. */
export interface Page {
  values: Buffer;
  definitions: Buffer;
  repetitions: Buffer;
}

/** The values of one leaf of the schema, with the levels that say where in a row each belongs. */
export class Column {
  readonly pages: Page[] = [];
  min: Integer = Infinity;
  max: Integer = -Infinity;
  #values = new OutputBuffer(64);
  #definitions = new OutputBuffer(16);
  #repetitions = new OutputBuffer(16);
  readonly #kept = { valueBytes: 0, slots: 0, min: this.min, max: this.max };

  constructor(
    readonly element: SchemaElement,
    readonly path: string[],
    readonly maxDefinition: number,
    readonly maxRepetition: number,
  ) {}

  addSlot(repetition: number, definition: number): void {
    this.#definitions.appendByte(definition);
    if (this.maxRepetition > 0) this.#repetitions.appendByte(repetition);
  }

  addBoolean(value: boolean): void {
    this.#values.appendByte(value ? 1 : 0);
  }

  addNumber(value: Integer): void {
    const values = this.#values;
    const buffer = values.reserve(8);
    const { type } = this.element;
    if (type === 'DOUBLE') values.length = buffer.writeDoubleLE(Number(value), values.length);
    else if (type === 'INT32') values.length = writeInt32(buffer, values.length, Number(value));
    else if (typeof value === 'bigint')
      values.length = buffer.writeBigInt64LE(value, values.length);
    else {
      const middle = writeInt32(buffer, values.length, value | 0);
      values.length = writeInt32(buffer, middle, Math.floor(value / 2 ** 32));
    }
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }

  addBytes(source: Buffer, start = 0, end: number = source.length): void {
    const values = this.#values;
    const buffer = values.reserve(4 + end - start);
    let at = writeInt32(buffer, values.length, end - start);
    if (end - start > SHORT_BYTES) at += source.copy(buffer, at, start, end);
    else for (let from = start; from < end; from++) buffer[at++] = source[from] ?? 0;
    values.length = at;
  }

  /** Ends a row. */
  keep(): void {
    if (this.#values.length >= PAGE_BYTES || this.#definitions.length >= PAGE_SLOTS) this.endPage();
    const kept = this.#kept;
    kept.valueBytes = this.#values.length;
    kept.slots = this.#definitions.length;
    kept.min = this.min;
    kept.max = this.max;
  }

  /** Forgets what was added since the last row ended. */
  undo(): void {
    const kept = this.#kept;
    this.#values.length = kept.valueBytes;
    this.#definitions.length = kept.slots;
    if (this.maxRepetition > 0) this.#repetitions.length = kept.slots;
    this.min = kept.min;
    this.max = kept.max;
  }

  endPage(): void {
    if (this.#definitions.length === 0) return;
    const page = {
      values: this.#values.bytes,
      definitions: this.#definitions.bytes,
      repetitions: this.#repetitions.bytes,
    };
    this.pages.push(page);
    this.#values = new OutputBuffer(Math.min(page.values.length, PAGE_BYTES) + 1024);
    this.#definitions = new OutputBuffer(page.definitions.length);
    this.#repetitions = new OutputBuffer(page.repetitions.length);
  }
}

function writeInt32(buffer: Buffer, at: number, value: number): number {
  buffer[at] = value;
  buffer[at + 1] = value >> 8;
  buffer[at + 2] = value >> 16;
  buffer[at + 3] = value >> 24;
  return at + 4;
}
