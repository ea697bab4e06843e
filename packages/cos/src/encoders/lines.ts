import { JsonReader, type ObjectWriter, type RecordBatch } from '@millrace/core';
import { CARRIAGE_RETURN, LINE_FEED, minifyJson, SPACE, TOMBSTONE } from '../json-bytes.js';
import { asStock } from '../stock.js';
import type { ObjectContext, ObjectEncoder } from './encoder.js';
import { OutputBuffer } from './output-buffer.js';

/** From here, moving a value twice costs more than a call of its own. */
const LARGE_VALUE_BYTES = 1024;

export interface LinesOptions {
  /** Default `'.jsonl'`. */
  extension?: string;
  /** Default `'application/x-ndjson'`. */
  contentType?: string;
}

/**
 * Writes each value as it is, and then a line feed. JSON that spans lines is put on one. A tombstone
 * is rejected, as is any other value with a line break.
 * @example
 * const encoder = lines({ extension: '.log', contentType: 'text/plain' });
 */
export function lines(options: LinesOptions = {}): ObjectEncoder {
  const { extension = '.jsonl', contentType = 'application/x-ndjson' } = options;
  const json = new JsonReader();
  return asStock<ObjectEncoder>({
    extension,
    contentType,
    open: (context) => new LinesWriter(context, json),
  });
}

class LinesWriter implements ObjectWriter {
  readonly #context: ObjectContext;
  readonly #json: JsonReader;
  readonly #output: OutputBuffer;

  constructor(context: ObjectContext, json: JsonReader) {
    const { bytes = 0, records = 0 } = context.expected ?? {};
    this.#context = context;
    this.#json = json;
    // The last batch is copied in with its framing, which is then squeezed out.
    const framingBytes = Math.min(records * 16, 256 * 1024);
    this.#output = new OutputBuffer(bytes + framingBytes, context.pool);
  }

  write(batch: RecordBatch): void {
    if (this.#tryWriteAll(batch)) return;
    for (let i = 0; i < batch.length; i++) this.#writeOne(batch, i);
  }

  end(): Uint8Array {
    return this.#output.bytes;
  }

  /** Copies first and checks afterwards, so that one native search covers the whole batch. */
  #tryWriteAll(batch: RecordBatch): boolean {
    const { length, valueLengths } = batch;
    let bytes = length;
    for (let i = 0; i < length; i++) {
      const valueLength = valueLengths[i] ?? -1;
      if (valueLength < 0) return false;
      bytes += valueLength;
    }

    const start = this.#output.length;
    const isDense = batch.span <= bytes * 1.25 + length * 16;
    const squeezes = isDense && bytes < length * LARGE_VALUE_BYTES;
    const buffer = this.#output.reserve(squeezes ? batch.span : bytes);
    (squeezes ? squeezeValues : copyValues)(batch, buffer, start);
    const written = buffer.subarray(start, start + bytes);
    if (written.includes(LINE_FEED) || written.includes(CARRIAGE_RETURN)) return false;

    for (let i = 0, position = start; i < length; i++) {
      position += valueLengths[i] ?? 0;
      buffer[position++] = LINE_FEED;
    }
    this.#output.length += bytes;
    return true;
  }

  #writeOne(batch: RecordBatch, index: number): void {
    let value = batch.valueAt(index);
    if (value === null) return this.#context.reject(batch, index, TOMBSTONE);
    // Hadoop and Python break lines at a carriage return too. A last one just makes a CRLF.
    const carriageReturn = value.indexOf(CARRIAGE_RETURN);
    if (value.includes(LINE_FEED) || (carriageReturn >= 0 && carriageReturn < value.length - 1)) {
      if (!this.#json.read(value)) {
        return this.#context.reject(batch, index, 'its value has a line break and is not JSON');
      }
      value = minifyJson(value);
    }
    const buffer = this.#output.reserve(value.length + 1);
    buffer.set(value, this.#output.length);
    this.#output.length += value.length;
    buffer[this.#output.length++] = LINE_FEED;
  }
}

/** One copy and then a move per record take half the time of a copy per record. */
function squeezeValues(batch: RecordBatch, target: Buffer, start: number): void {
  const { length, valueStarts, valueLengths } = batch;
  const first = valueStarts[0] ?? 0;
  batch.buffer.copy(target, start, first, batch.ends[length - 1]);
  for (let i = 0, position = start; i < length; i++) {
    const from = (valueStarts[i] ?? 0) - first + start;
    const valueLength = valueLengths[i] ?? 0;
    target.copyWithin(position, from, from + valueLength);
    position += valueLength;
    target[position++] = SPACE;
  }
}

function copyValues(batch: RecordBatch, target: Buffer, start: number): void {
  const { length, valueStarts, valueLengths } = batch;
  const { buffer: memory, byteOffset } = batch.buffer;
  for (let i = 0, position = start; i < length; i++) {
    const valueLength = valueLengths[i] ?? 0;
    target.set(new Uint8Array(memory, byteOffset + (valueStarts[i] ?? 0), valueLength), position);
    position += valueLength;
    target[position++] = SPACE;
  }
}
