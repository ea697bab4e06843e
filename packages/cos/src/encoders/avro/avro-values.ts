import { JsonReader } from '@millrace/core';
import avsc, { type Type, type types } from 'avsc';
import {
  exactDate,
  exactDecimal,
  exactDouble,
  exactInteger,
  exactText,
  exactTimestamp,
  extraFieldIn,
  isWellFormed,
} from '../typed/exact-values.js';
import { itemsOf, membersOf, type Span } from '../typed/json-items.js';

const { ArrayType, MapType, RecordType, WrappedUnionType } = avsc.types;
const MAX_DEPTH = 64;
const TIMESTAMP_UNITS: Record<string, 'ms' | 'us' | 'ns' | undefined> = {
  'timestamp-millis': 'ms',
  'timestamp-micros': 'us',
  'timestamp-nanos': 'ns',
};

const DAY_MS = 86_400_000;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Readers give up on the whole file at a value that breaks one of these. */
const LOGICAL_RULES: Record<string, ((value: unknown) => boolean) | undefined> = {
  uuid: (value) => typeof value !== 'string' || UUID.test(value),
  'time-millis': (value) => Number(value) >= 0 && Number(value) < DAY_MS,
  'time-micros': (value) => Number(value) >= 0 && Number(value) < DAY_MS * 1000,
};

/** A type's logical type, which avsc leaves to its user. */
export interface Annotation {
  logicalType?: string;
  precision?: number;
  scale?: number;
}

export class Misfit {
  constructor(readonly reason: string) {}
}

/** Turns valid JSON into the values that avsc writes, with every digit kept. */
export class AvroValues {
  readonly #json = new JsonReader([[]]);
  #buffer: Buffer = Buffer.alloc(0);
  /** What each union made of each place in the record. Nested unions would otherwise multiply. */
  readonly #unions = new Map<Type, Map<number, unknown>>();

  constructor(
    private readonly annotations: ReadonlyMap<Type, Annotation>,
    private readonly rejectsExtras: boolean,
  ) {}

  /** The value, or a `Misfit`. */
  of(type: Type, buffer: Buffer): unknown {
    this.#buffer = buffer;
    this.#unions.clear();
    return this.#convert(type, { start: 0, end: buffer.length }, 'the value', 0);
  }

  #convert(type: Type, span: Span, label: string, depth: number): unknown {
    if (depth > MAX_DEPTH) return new Misfit(`the value nests deeper than ${MAX_DEPTH}`);
    if (type instanceof WrappedUnionType) return this.#union(type, span, label, depth);
    const json = this.#json;
    json.read(this.#buffer, span.start, span.end);
    const [kind, start, end] = [json.kind(0), json.start(0), json.end(0)];
    if (type instanceof RecordType && kind === 'object') {
      return this.#record(type, membersOf(this.#buffer, start, end), depth);
    }
    if (type instanceof ArrayType && kind === 'array') {
      return this.#all(type.itemsType, itemsOf(this.#buffer, start, end), label, depth);
    }
    if (type instanceof MapType && kind === 'object') {
      const members = membersOf(this.#buffer, start, end);
      const keys = [...members.keys()];
      if (!keys.every(isWellFormed))
        return new Misfit(`${label} has a key that is not valid Unicode`);
      const values = this.#all(type.valuesType as Type, members.values(), label, depth);
      return values instanceof Misfit
        ? values
        : Object.fromEntries(keys.map((key, i) => [key, values[i]]));
    }
    const annotation = this.annotations.get(type) ?? {};
    const value = this.#scalar(type, annotation);
    const rule = LOGICAL_RULES[annotation.logicalType ?? ''];
    if (value !== undefined && type.isValid(value) && (rule?.(value) ?? true)) return value;
    return new Misfit(
      `${label} does not fit the type ${annotation.logicalType ?? type.branchName ?? type.typeName}`,
    );
  }

  #scalar(type: Type, { logicalType = '', precision = 0, scale = 0 }: Annotation): unknown {
    const json = this.#json;
    switch (type.branchName === 'long' ? 'long' : type.typeName) {
      case 'null':
        return json.kind(0) === 'null' ? null : undefined;
      case 'boolean':
        return json.kind(0) === 'boolean' ? json.value(0) : undefined;
      case 'int': {
        const days = logicalType === 'date' ? exactDate(json, 0) : undefined;
        const value = days ?? exactInteger(json, 0, 32);
        return value === undefined ? undefined : Number(value);
      }
      case 'long': {
        const unit = TIMESTAMP_UNITS[logicalType];
        const value = unit ? exactTimestamp(json, 0, unit, unit) : exactInteger(json, 0, 64);
        return value === undefined ? undefined : BigInt(value);
      }
      case 'float':
        return nearestFloat(exactDouble(json, 0));
      case 'double':
        return exactDouble(json, 0);
      case 'string':
      case 'enum':
        return exactText(json, 0);
      case 'bytes':
      case 'fixed': {
        if (logicalType !== 'decimal') return latin1Bytes(exactText(json, 0));
        const value = exactDecimal(json, 0, { precision, scale });
        return value === undefined
          ? undefined
          : twosComplement(value, (type as Partial<types.FixedType>).size);
      }
      default:
        return undefined;
    }
  }

  #record(type: types.RecordType, members: Map<string, Span>, depth: number): unknown {
    const entries: [string, unknown][] = [];
    const typeLabel = type.name ?? 'the record';
    for (const field of type.fields) {
      const label = `${typeLabel}.${field.name}`;
      const span = members.get(field.name);
      members.delete(field.name);
      const value = span
        ? this.#convert(field.type, span, label, depth + 1)
        : absentValue(field, label);
      if (value instanceof Misfit) return value;
      entries.push([field.name, value]);
    }
    if (this.rejectsExtras && members.size > 0) return new Misfit(extraFieldIn(typeLabel));
    return Object.fromEntries(entries);
  }

  #all(type: Type, spans: Iterable<Span>, label: string, depth: number): unknown[] | Misfit {
    const values = [];
    for (const span of spans) {
      const value = this.#convert(type, span, `${label}[]`, depth + 1);
      if (value instanceof Misfit) return value;
      values.push(value);
    }
    return values;
  }

  /** Takes the first branch that fits. */
  #union(type: types.WrappedUnionType, span: Span, label: string, depth: number): unknown {
    const known = this.#unions.get(type) ?? new Map<number, unknown>();
    this.#unions.set(type, known);
    if (known.has(span.start)) return known.get(span.start);
    let result: unknown;
    for (const branch of type.types) {
      const value = this.#convert(branch, span, label, depth);
      if (!(value instanceof Misfit)) {
        result = value === null ? null : branch.wrap(value);
        break;
      }
      if (result === undefined || branch.typeName !== 'null') result = value;
    }
    known.set(span.start, result);
    return result;
  }
}

function absentValue(field: types.Field, label: string): unknown {
  const fallback: unknown = field.defaultValue();
  if (fallback !== undefined) return fallback;
  return field.type.isValid(null) ? null : new Misfit(`${label} is missing`);
}

/** Only if it reads as the same number to the digits that were given. */
function nearestFloat(value: number | undefined): number | undefined {
  if (value === undefined) return undefined;
  const digits = value.toExponential().replace(/e.*|\D/g, '').length;
  return Number(Math.fround(value).toPrecision(digits)) === value ? value : undefined;
}

/** Avro's JSON has one character for each byte. */
function latin1Bytes(text: string | undefined): Buffer | undefined {
  const bytes = text === undefined ? undefined : Buffer.from(text, 'latin1');
  return bytes?.toString('latin1') === text ? bytes : undefined;
}

function twosComplement(value: bigint, fixedSize: number | undefined): Buffer | undefined {
  const size = fixedSize ?? Math.ceil((value.toString(2).length + 1) / 8);
  if (BigInt.asIntN(size * 8, value) !== value) return undefined;
  return Buffer.from(
    BigInt.asUintN(size * 8, value)
      .toString(16)
      .padStart(size * 2, '0'),
    'hex',
  );
}
