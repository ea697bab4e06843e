import { JsonReader, MillraceError, type Bytes, type RecordInput } from '@millrace/core';
import type { Pacer } from '../concurrency.js';
import { ENVELOPE_START } from '../encoders/envelope.js';
import { LINE_FEED, ZERO } from '../json-bytes.js';

const FIELDS = ['timestamp', 'key', 'key_base64', 'value', 'value_text', 'value_base64', 'headers'];
const [TIMESTAMP, KEY, KEY_BASE64, VALUE, VALUE_TEXT, VALUE_BASE64, HEADERS] = [
  0, 1, 2, 3, 4, 5, 6,
];
const LINES_PER_STEP = 4096;

export interface EnvelopeObject {
  key: string;
  body: Buffer;
}

interface Line {
  offset: number;
  object: EnvelopeObject;
  start: number;
  end: number;
}

interface StoredHeader {
  key: string;
  value: string | null;
  value_base64?: string;
}

/** The records of a segment in offset order, whichever of its objects they lie in. */
export class EnvelopeLines {
  readonly #lines: readonly Line[];
  readonly #json = new JsonReader(FIELDS);

  private constructor(lines: readonly Line[]) {
    this.#lines = lines;
  }

  static async index(objects: readonly EnvelopeObject[], pacer: Pacer): Promise<EnvelopeLines> {
    const lines: Line[] = [];
    for (const object of objects) {
      for (let start = 0; start < object.body.length;) {
        const next = indexSome(object, start, lines);
        await pacer.did((next - start) / 4);
        start = next;
      }
    }
    if (objects.length > 1) lines.sort((a, b) => a.offset - b.offset);
    return new EnvelopeLines(lines);
  }

  get length(): number {
    return this.#lines.length;
  }

  offsetAt(index: number): number {
    return this.#lines[index]?.offset ?? Infinity;
  }

  /** Without its offset, so that it can be produced. Its bytes may be views of the object's. */
  recordAt(index: number): RecordInput {
    const { object, start, end } = this.#lines[index] as Line;
    const json = this.#json;
    const { body } = object;
    if (
      !json.read(body, start, end) ||
      !json.isInteger(TIMESTAMP) ||
      json.kind(HEADERS) !== 'array'
    ) {
      throw corrupt(object, start);
    }
    const hasHeaders = json.end(HEADERS) - json.start(HEADERS) > '[]'.length;
    return {
      timestamp: json.number(TIMESTAMP),
      key: this.#bytes(body, KEY, KEY_BASE64),
      value: this.#bytes(body, VALUE_TEXT, VALUE_BASE64) ?? this.#jsonValue(body),
      headers: hasHeaders ? (json.value(HEADERS) as StoredHeader[]).map(decodeHeader) : undefined,
    };
  }

  #bytes(body: Buffer, text: number, base64: number): Bytes | null {
    const json = this.#json;
    if (json.kind(text) === 'string') {
      if (json.hasEscapes(text)) return json.string(text);
      return body.subarray(json.start(text) + 1, json.end(text) - 1);
    }
    return json.kind(base64) === 'string' ? Buffer.from(json.string(base64), 'base64') : null;
  }

  #jsonValue(body: Buffer): Uint8Array | null {
    const json = this.#json;
    const kind = json.kind(VALUE);
    if (kind !== 'object' && kind !== 'array') return null;
    const start = json.start(VALUE);
    // A plain view is made in a third of the time of a Buffer's.
    return new Uint8Array(body.buffer, body.byteOffset + start, json.end(VALUE) - start);
  }
}

/** Every line starts with its offset, so lines can be put in order before they are parsed. */
function indexSome(object: EnvelopeObject, from: number, lines: Line[]): number {
  const { body } = object;
  let start = from;
  for (let count = 0; count < LINES_PER_STEP && start < body.length; count++) {
    const end = body.indexOf(LINE_FEED, start);
    const firstDigit = start + ENVELOPE_START.length;
    let offset = 0;
    let at = firstDigit;
    for (let digit; (digit = (body[at] ?? 0) - ZERO) >= 0 && digit <= 9; at++) {
      offset = offset * 10 + digit;
    }
    if (at === firstDigit || end < at) throw corrupt(object, start);
    lines.push({ offset, object, start, end });
    start = end + 1;
  }
  return start;
}

function decodeHeader({ key, value, value_base64: base64 }: StoredHeader): {
  key: string;
  value: Bytes | null;
} {
  return { key, value: base64 === undefined ? value : Buffer.from(base64, 'base64') };
}

function corrupt({ key }: EnvelopeObject, position: number): MillraceError {
  return new MillraceError(
    'ARCHIVE_CORRUPT',
    `The line at byte ${position} of ${key} is not as envelope() writes them. Put back a good copy.`,
  );
}
