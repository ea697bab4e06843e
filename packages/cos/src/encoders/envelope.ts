// {"offset":7,"partition":0,"topic":"t","timestamp":1,"key":"k","value":{...},"headers":[...]}
// docs/formats/archive.md has the fields that stand in for what JSON cannot hold.

import { isUtf8 } from 'node:buffer';
import { JsonReader, type Header, type ObjectWriter, type RecordBatch } from '@millrace/core';
import {
  BACKSLASH,
  isStrictJson,
  mayTroubleReaders,
  minifyJson,
  QUOTE,
  SPACE,
  writeInteger,
} from '../json-bytes.js';
import { asStock } from '../stock.js';
import type { ObjectContext, ObjectEncoder } from './encoder.js';
import { OutputBuffer } from './output-buffer.js';

export const ENVELOPE_EXTENSION = '.envelope.jsonl';
export const ENVELOPE_START = Buffer.from('{"offset":');

const NO_KEY = Buffer.from(',"key":null');
const KEY = Buffer.from(',"key":"');
const VALUE = Buffer.from(',"value":');
const HEADERS = Buffer.from(',"headers":[');
const HEADERS_END = Buffer.from(']}\n');
const PLAIN_END = Buffer.from(',"headers":[]}\n');
/** All of a line but its topic, key, value and headers. */
const FRAME_BYTES = 128;
const COMMA = 0x2c;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const OPEN_BRACKET = 0x5b;

/**
 * Writes whole records as JSON Lines, so that `restore` and `ArchiveTransport` get back every byte.
 * A value that is a JSON object or array stays one, for SQL to read. Nothing is rejected.
 * @example
 * const encoder = zstd(envelope());
 */
export function envelope(): ObjectEncoder {
  const json = new JsonReader();
  return asStock<ObjectEncoder>({
    extension: ENVELOPE_EXTENSION,
    contentType: 'application/x-ndjson',
    open: (context) => new EnvelopeWriter(context, json),
  });
}

class EnvelopeWriter implements ObjectWriter {
  readonly #json: JsonReader;
  readonly #output: OutputBuffer;
  readonly #reasons: ReadonlyMap<number, string> | undefined;
  /** A record mostly has the header keys of the one before. */
  readonly #lastHeaders: { key: string; opening: Buffer }[] = [];

  constructor({ expected, pool, rejectReasons }: ObjectContext, json: JsonReader) {
    const { bytes = 0, records = 0 } = expected ?? {};
    this.#json = json;
    this.#output = new OutputBuffer(bytes + records * (FRAME_BYTES + 16), pool);
    this.#reasons = rejectReasons;
  }

  write(batch: RecordBatch): void {
    const start = this.#output.length;
    this.#writeAll(batch, false);
    // Values that parse and yet trouble strict readers are rare, so one native pass looks for them.
    if (!mayTroubleReaders(this.#output.bytes.subarray(start))) return;
    this.#output.length = start;
    this.#writeAll(batch, true);
  }

  end(): Uint8Array {
    return this.#output.bytes;
  }

  #writeAll(batch: RecordBatch, isCareful: boolean): void {
    const output = this.#output;
    const topic = JSON.stringify(batch.topic);
    const source = Buffer.from(`,"partition":${batch.partition},"topic":${topic},"timestamp":`);
    for (let i = 0; i < batch.length; i++) {
      const buffer = output.reserve(FRAME_BYTES + source.length);
      buffer.set(ENVELOPE_START, output.length);
      const position = writeInteger(
        buffer,
        output.length + ENVELOPE_START.length,
        batch.offsetAt(i),
      );
      buffer.set(source, position);
      output.length = writeInteger(buffer, position + source.length, batch.timestampAt(i));
      this.#writeKey(batch, i);
      this.#writeValue(batch, i, isCareful);
      if (this.#reasons || batch.hasHeaders(i)) this.#writeEnd(batch, i);
      else output.append(PLAIN_END);
    }
  }

  #writeKey(batch: RecordBatch, index: number): void {
    const output = this.#output;
    const length = batch.keyLengths[index] ?? -1;
    if (length < 0) return output.append(NO_KEY);
    if (!this.#tryWritePlain(KEY, batch.buffer, batch.keyStarts[index] ?? 0, length)) {
      output.appendText(`,${bytesMember('key', batch.keyAt(index))}`);
    }
  }

  /** Writes `opening`, the bytes and a closing quote, unless one of the bytes needs more care. */
  #tryWritePlain(opening: Buffer, bytes: Buffer, start: number, length: number): boolean {
    const output = this.#output;
    const buffer = output.reserve(opening.length + length + 1);
    buffer.set(opening, output.length);
    let position = output.length + opening.length;
    for (let from = start, end = start + length; from < end; from++) {
      const byte = bytes[from] ?? 0;
      if (byte < SPACE || byte > 0x7e || byte === QUOTE || byte === BACKSLASH) return false;
      buffer[position++] = byte;
    }
    buffer[position] = QUOTE;
    output.length = position + 1;
    return true;
  }

  #writeValue(batch: RecordBatch, index: number, isCareful: boolean): void {
    const output = this.#output;
    const value = batch.valueAt(index);
    output.append(VALUE);
    if (value === null) return output.appendText('null');

    const start = batch.valueStarts[index] ?? 0;
    const isJson =
      isContainer(value) &&
      this.#json.read(batch.buffer, start, start + value.length) &&
      (!isCareful || isStrictJson(value));
    if (isJson && !this.#json.hasNewlines && !isPadded(value)) return output.append(value);

    if (isJson) output.append(minifyJson(value));
    else output.appendText('null');
    output.appendText(
      isUtf8(value)
        ? `,"value_text":${JSON.stringify(value.toString())}`
        : `,"value_base64":"${value.toString('base64')}"`,
    );
  }

  #writeEnd(batch: RecordBatch, index: number): void {
    const output = this.#output;
    output.append(HEADERS);
    batch.headersAt(index).forEach((header, place) => this.#writeHeader(header, place));
    const reason = this.#reasons?.get(batch.offsetAt(index));
    if (reason === undefined) output.append(HEADERS_END);
    else output.appendText(`],"reason":${JSON.stringify(reason)}}\n`);
  }

  #writeHeader({ key, value }: Header, place: number): void {
    const output = this.#output;
    if (place > 0) output.appendByte(COMMA);
    let last = this.#lastHeaders[place];
    if (last?.key !== key) {
      const opening = `{"key":${JSON.stringify(key)},"value":"`;
      last = this.#lastHeaders[place] = { key, opening: Buffer.from(opening) };
    }
    if (!value || !this.#tryWritePlain(last.opening, value, 0, value.length)) {
      output.appendText(`{"key":${JSON.stringify(key)},${bytesMember('value', value)}`);
    }
    output.appendByte(CLOSE_BRACE);
  }
}

function bytesMember(name: string, bytes: Buffer | null): string {
  if (bytes === null) return `"${name}":null`;
  if (isUtf8(bytes)) return `"${name}":${JSON.stringify(bytes.toString())}`;
  return `"${name}":null,"${name}_base64":"${bytes.toString('base64')}"`;
}

function isContainer(value: Buffer): boolean {
  let at = 0;
  while ((value[at] ?? 0xff) <= SPACE) at++;
  return value[at] === OPEN_BRACE || value[at] === OPEN_BRACKET;
}

function isPadded(value: Buffer): boolean {
  return (value[0] ?? 0) <= SPACE || (value[value.length - 1] ?? 0) <= SPACE;
}
