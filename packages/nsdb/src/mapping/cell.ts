import type { FieldType } from '../kcql/statement.js';
import { BadRecord } from './bad-record.js';
import type { FieldValue } from './bit.js';
import { exactNumber, isLong, isNumeral, survivesAsDouble, wholeNumber } from './numbers.js';

const NO_BYTES = Buffer.alloc(0);
const DOT = 0x2e;
const NINE = 0x39;
/** A number of this many characters with no exponent is exact as a double, if whole as a long too. */
const MAX_SHORT_NUMBER = 15;

/**
 * One field of the bit in hand, as a range of bytes: UTF-8 text, a numeral, `true` or `false`. The
 * range is in the record itself unless the field had to be converted. The next record reuses the cell.
 */
export class Cell {
  /** Undefined where the record lacks the field. `'json'` is an array or an object. */
  type: FieldType | 'json' | undefined = undefined;
  buffer: Buffer = NO_BYTES;
  start = 0;
  end = 0;
  /** Text that is known to hold no quote and no backslash. */
  isPlainText = false;
  private isShortInteger = false;

  constructor(
    readonly name: string,
    readonly isTag = false,
    readonly declaredType?: FieldType,
  ) {}

  get text(): string {
    return this.buffer.toString('utf8', this.start, this.end);
  }

  get isNumber(): boolean {
    return this.type === 'decimal' || this.type === 'long';
  }

  get value(): FieldValue {
    if (this.type === 'decimal') return Number(this.text);
    if (this.type === 'long') return exactNumber(this.text);
    return this.type === 'boolean' ? this.text === 'true' : this.text;
  }

  /** For a string, the range is what lies between the quotes of a JSON string with no escapes. */
  setBytes(type: FieldType | 'json', buffer: Buffer, start: number, end: number): void {
    this.type = type;
    this.buffer = buffer;
    this.start = start;
    this.end = end;
    this.isPlainText = type === 'string';
    this.isShortInteger = false;
  }

  setText(type: FieldType, text: string | Buffer): void {
    const buffer = typeof text === 'string' ? Buffer.from(text) : text;
    this.setBytes(type, buffer, 0, buffer.length);
    this.isPlainText = false;
  }

  /**
   * A JSON number does not tell its type, and a field that is 20 now may be 20.5 next. So it is a
   * decimal, unless that would round an integer: then a long, or text if it is too big even for that.
   */
  setJsonNumber(buffer: Buffer, start: number, end: number): void {
    this.setBytes('decimal', buffer, start, end);
    let isShort = end - start <= MAX_SHORT_NUMBER;
    let isInteger = true;
    for (let at = start; at < end; at++) {
      const byte = buffer[at] ?? 0;
      if (byte === DOT) isInteger = false;
      else if (byte > NINE) isShort = false;
    }
    if (isShort) this.isShortInteger = isInteger;
    else this.typeLongNumeral();
  }

  setValue(value: FieldValue): void {
    if (typeof value === 'string') this.setText('string', value);
    else if (typeof value === 'boolean') this.setText('boolean', String(value));
    else if (typeof value === 'bigint') {
      this.setText(isLong(value) ? 'long' : 'string', String(value));
    } else if (Number.isFinite(value)) this.setText('decimal', String(value));
    else throw new BadRecord('BAD_FIELD', `The field ${this.name} is not a finite number.`);
  }

  /** Converts to the type that the user declared, if any, which also reads quoted numbers. */
  applyDeclaredType(): void {
    const { declaredType: type } = this;
    if (type === undefined || this.type === undefined) return;
    if (this.type === 'string' && type !== 'string') this.unquote();
    if (type === 'decimal' && this.type === 'long') this.type = type;
    if (this.convertTo(type)) return;
    throw new BadRecord('BAD_FIELD', `The field ${this.name} does not fit its type, ${type}.`);
  }

  /** Converts to the type that the metric has for this field, or throws if that would alter it. */
  followStoredType(type: FieldType): void {
    if (this.convertTo(type)) return;
    throw new BadRecord(
      'BAD_FIELD',
      `The metric holds the field ${this.name} as a ${type}, which this ${this.type ?? 'value'} ` +
        'does not fit. Declare its type with WITHTYPE, under a new alias or in a new metric.',
    );
  }

  /** False if the type cannot hold the value as it is. */
  convertTo(type: FieldType): boolean {
    if (type === this.type) return true;
    if (type === 'long' && this.type === 'decimal') {
      if (!this.isShortInteger) {
        const whole = wholeNumber(this.text);
        if (whole === undefined || !isLong(whole)) return false;
        this.setText(type, String(whole));
      }
    } else if (type === 'decimal' && this.type === 'long') {
      const isShort = this.end - this.start <= MAX_SHORT_NUMBER;
      if (!isShort && !survivesAsDouble(BigInt(this.text))) return false;
    } else if (type !== 'string') {
      return false;
    }
    this.type = type;
    return true;
  }

  private typeLongNumeral(): void {
    const number = exactNumber(this.text);
    if (typeof number === 'bigint') {
      if (isLong(number)) this.type = 'long';
      else if (!survivesAsDouble(number)) this.type = 'string';
    } else if (!Number.isFinite(number)) {
      this.setValue(number);
    }
  }

  private unquote(): void {
    const text = this.text.trim();
    if (text === 'true' || text === 'false') this.setText('boolean', text);
    if (!isNumeral(text)) return;
    this.setValue(this.declaredType === 'long' ? (wholeNumber(text) ?? text) : Number(text));
  }
}
