import { decodeNumber, decodeString, isIntegerToken } from './decode.js';
import { FieldTree, type Field } from './field.js';
import { Scanner } from './scanner.js';
import { epochToMs, parseIsoTimestamp, type EpochUnit } from './timestamps.js';
import { NEWLINE } from './tokens.js';

export type JsonKind = 'missing' | 'null' | 'boolean' | 'number' | 'string' | 'array' | 'object';

/** Keys joined by dots, or a list of keys, which may hold dots. `[]` is the whole document. */
export type JsonPath = string | readonly string[];

export interface JsonReaderOptions {
  /** Makes a field of every member of every object outside arrays, for `member` to list. */
  allMembers?: boolean;
}

const KINDS_BY_FIRST_BYTE = Array.from({ length: 128 }, (_, byte): JsonKind => {
  const kinds: Record<string, JsonKind> = {
    '"': 'string',
    '[': 'array',
    '{': 'object',
    f: 'boolean',
    n: 'null',
    t: 'boolean',
  };
  return kinds[String.fromCharCode(byte)] ?? 'number';
});

/**
 * Picks fields out of JSON bytes without building the rest. It accepts exactly what `JSON.parse`
 * accepts and yields the same values. With no paths it only validates.
 *
 * A field is named by the index of its path. Paths go through objects, not into arrays. Answers
 * hold until the next `read`. Keep one reader for many records: it learns the order of their keys.
 * @example
 * const reader = new JsonReader(['user.id', 'amount']);
 * if (reader.read(Buffer.from('{"user":{"id":"ann"},"amount":5}'))) reader.value(0); // 'ann'
 */
export class JsonReader {
  private readonly tree: FieldTree;
  private readonly scanner: Scanner;

  constructor(paths: readonly JsonPath[] = [], options: JsonReaderOptions = {}) {
    const keys = paths.map((path) => (typeof path === 'string' ? path.split('.') : path));
    this.tree = new FieldTree(keys, options.allMembers ?? false);
    this.scanner = new Scanner(this.tree);
  }

  /** False where `JSON.parse` would throw, as on an empty range; all fields are then missing. */
  read(buffer: Buffer, start = 0, end: number = buffer.length): boolean {
    return this.scanner.scan(buffer, start, end);
  }

  /** Whether there was any white space before, between or after the tokens. */
  get hasWhitespace(): boolean {
    return this.scanner.spacing !== 0;
  }

  /** Whether some of that white space was a line feed or a carriage return. */
  get hasNewlines(): boolean {
    return (this.scanner.spacing & NEWLINE) !== 0;
  }

  /** How deeply objects and arrays were nested. Check it before recursing over a `value`. */
  get depth(): number {
    return this.scanner.maxDepth;
  }

  kind(field: number): JsonKind {
    const { document, start } = this.field(field);
    if (document !== this.scanner.document) return 'missing';
    return KINDS_BY_FIRST_BYTE[this.scanner.bytes[start] ?? 0] ?? 'missing';
  }

  /** Where the text of a field that is not missing starts in the buffer, at a string's quote. */
  start(field: number): number {
    return this.field(field).start;
  }

  /** Where it ends, after a string's quote. */
  end(field: number): number {
    return this.field(field).end;
  }

  /** Whether a string holds a backslash. If not, the bytes between its quotes are its text. */
  hasEscapes(field: number): boolean {
    return this.field(field).escaped;
  }

  /** Whether the field is a number written with neither a fraction nor an exponent. */
  isInteger(field: number): boolean {
    const { start, end } = this.field(field);
    return this.kind(field) === 'number' && isIntegerToken(this.scanner.bytes, start, end);
  }

  /** The value of a field whose kind is `'string'`. */
  string(field: number): string {
    const { start, end, escaped } = this.field(field);
    return decodeString(this.scanner.bytes, start, end, escaped);
  }

  /** The value of a field whose kind is `'number'`. */
  number(field: number): number {
    const { start, end } = this.field(field);
    return decodeNumber(this.scanner.bytes, start, end);
  }

  /** As `number`, but an integer that a double cannot hold safely is a bigint with every digit. */
  exactNumber(field: number): number | bigint {
    const number = this.number(field);
    const isUnsafe = Math.abs(number) > Number.MAX_SAFE_INTEGER && Number.isFinite(number);
    return isUnsafe && this.isInteger(field) ? BigInt(this.text(field)) : number;
  }

  /** What `JSON.parse` gives at the field's path; undefined if it is missing. */
  value(field: number): unknown {
    switch (this.kind(field)) {
      case 'string':
        return this.string(field);
      case 'number':
        return this.number(field);
      case 'boolean':
        return this.end(field) - this.start(field) === 'true'.length;
      case 'null':
        return null;
      case 'missing':
        return undefined;
      default:
        return JSON.parse(this.text(field));
    }
  }

  /** The JSON text of a field that is not missing, as it was written. */
  text(field: number): string {
    const { start, end } = this.field(field);
    return this.scanner.bytes.toString('utf8', start, end);
  }

  /**
   * Milliseconds since the epoch, from a string that `parseIsoTimestamp` reads or, if a unit is
   * given, from a number. Otherwise NaN.
   */
  timestamp(field: number, unit?: EpochUnit): number {
    const kind = this.kind(field);
    if (kind === 'number' && unit) return epochToMs(this.exactNumber(field), unit);
    if (kind !== 'string') return NaN;
    const { start, end, escaped } = this.field(field);
    if (escaped) return parseIsoTimestamp(this.string(field));
    return parseIsoTimestamp(this.scanner.bytes, start + 1, end - 1);
  }

  /** How many members an object has; without `allMembers`, only those on a path count. */
  memberCount(field: number): number {
    const { document, memberCount } = this.field(field);
    return document === this.scanner.document ? memberCount : 0;
  }

  /** An object's member, in the order written, as a field for any method here. */
  member(field: number, index: number): number {
    return this.field(field).members[index] ?? -1;
  }

  /** The last key of a field's path. */
  key(field: number): string {
    return this.field(field).key;
  }

  private field(id: number): Field {
    return this.tree.fields[id] ?? noSuchField(id);
  }
}

function noSuchField(id: number): never {
  throw new RangeError(`This reader has no field ${id}. A field is the index of its path.`);
}
