import { MillraceError, nearestName, parseIsoTimestamp } from '@millrace/core';
import { asNumber } from '../values.js';
import type { Scalar } from './query.js';

const MAX_FIELD_KEYS = 16;
const MAX_FIELD_LENGTH = 512;
const MAX_QUOTED_LENGTH = 60;

/** A part of a query and the way to it, so that each complaint names its place. */
export class Place {
  constructor(
    readonly value: unknown,
    private readonly path = '',
  ) {}

  get isGiven(): boolean {
    return this.value !== undefined;
  }

  get isObject(): boolean {
    const { value } = this;
    return Object.prototype.toString.call(value) === '[object Object]';
  }

  fail(problem: string): never {
    const where = this.path === '' ? '' : ` at ${this.path}`;
    throw new MillraceError('INVALID_QUERY', `Invalid query${where}: ${problem}.`);
  }

  expected(what: string): never {
    return this.fail(`expected ${what}, but found ${describe(this.value)}`);
  }

  get(key: string): Place {
    const object = this.object();
    const name = shorten(key);
    const value = Object.hasOwn(object, key) ? object[key] : undefined;
    return new Place(value, this.path === '' ? name : `${this.path}.${name}`);
  }

  /** Refuses an object with any other key. */
  allow(keys: readonly string[]): this {
    for (const [key, place] of this.entries()) {
      if (keys.includes(key) || !place.isGiven) continue;
      const nearest = nearestName(key, keys);
      const guess = nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
      place.fail(`unknown key.${guess} Allowed here: ${keys.join(', ') || 'nothing'}`);
    }
    return this;
  }

  entries(): [string, Place][] {
    return Object.keys(this.object()).map((key) => [key, this.get(key)]);
  }

  /** The items of a list. One value stands for a list of one, and nothing for an empty list. */
  items(maxCount: number): Place[] {
    if (!Array.isArray(this.value)) return this.isGiven ? [this] : [];
    if (this.value.length > maxCount) this.fail(`at most ${maxCount} items are allowed`);
    return Array.from(this.value, (item, index) => new Place(item, `${this.path}[${index}]`));
  }

  text(): string {
    return typeof this.value === 'string' ? this.value : this.expected('text');
  }

  oneOf<Word extends string>(words: readonly Word[]): Word {
    const typed = typeof this.value === 'string' ? this.value.trim().toLowerCase() : undefined;
    return words.find((word) => word === typed) ?? this.expected(`one of ${words.join(', ')}`);
  }

  flag(): boolean {
    if (typeof this.value === 'boolean') return this.value;
    return this.isGiven && this.oneOf(['true', 'false']) === 'true';
  }

  number(minimum: number, maximum: number): number {
    const number = asNumber(typeof this.value === 'string' ? this.value.trim() : this.value);
    if (number >= minimum && number <= maximum) return number;
    return this.expected(`a number from ${minimum} to ${maximum}`);
  }

  integer(minimum: number, maximum: number): number {
    const number = this.number(minimum, maximum);
    return Number.isInteger(number) ? number : this.expected('a whole number');
  }

  scalar(): Scalar {
    const { value } = this;
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value !== 'number' || !Number.isFinite(value)) {
      return this.expected('text, a number or a boolean');
    }
    if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    return this.fail('a number this large may have lost digits. Put it in quotes');
  }

  time(): number {
    const { value } = this;
    const isNumeric = typeof value === 'number' || value instanceof Date;
    let ms = isNumeric ? Number(value) : asNumber(value);
    // Short digits in quotes are more likely a year or a date than a moment in January 1970.
    if (typeof value === 'string' && !(ms >= 1e11)) ms = parseIsoTimestamp(value.trim());
    if (Math.abs(ms) <= 8.64e15) return ms;
    return this.expected('a time such as "2026-03-01T12:00:00Z", or epoch milliseconds');
  }

  /** Checks a field's name: this value, or else the key that led here. */
  field(name: string = this.text()): string {
    if (name.length > MAX_FIELD_LENGTH || name.split('.').length > MAX_FIELD_KEYS) {
      this.fail(`a field has at most ${MAX_FIELD_KEYS} keys and ${MAX_FIELD_LENGTH} characters`);
    }
    return name === '' ? this.fail('a field needs a name') : name;
  }

  private object(): Record<string, unknown> {
    return this.isObject ? (this.value as Record<string, unknown>) : this.expected('an object');
  }
}

function shorten(text: string): string {
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}...` : text;
}

function describe(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (value === null) return 'null';
  if (typeof value === 'string') return JSON.stringify(shorten(value));
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}
