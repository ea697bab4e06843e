import { epochToMs, isRetriable, MillraceError, parseIsoTimestamp } from '@millrace/core';
import type { Message, RecordBatch } from '@millrace/core';
import { BadRecord } from './bad-record.js';
import type { BitInput, FieldValue } from './bit.js';
import { Cell } from './cell.js';
import { parseExactJson } from './exact-json.js';
import { notJson } from './json-record.js';
import { missingAddress, type Defaults } from './options.js';
import { checkValue, recordTimestamp, type RecordMapper, type Row } from './row.js';

/** Must be a pure function of its arguments. `now` is when the segment was cut. */
export type MappingFunction<Value> = (
  message: Message<Value>,
  now: number,
) => BitInput | readonly BitInput[] | null | undefined;

const FIELD_KINDS = new Set(['string', 'number', 'bigint', 'boolean']);

export class FunctionMapper<Value> implements RecordMapper {
  rows: Row[] = [];

  constructor(
    private readonly toBits: MappingFunction<Value>,
    private readonly parse: (bytes: Buffer) => Value = parseJson as (bytes: Buffer) => Value,
    private readonly defaults: Defaults,
  ) {}

  map(batch: RecordBatch, index: number, now: number): number {
    const counts = new Map<string, number>();
    this.rows = this.call(batch.at(index), now).map((bit) => {
      const ordinal = counts.get(bit.metric) ?? 0;
      counts.set(bit.metric, ordinal + 1);
      const timestamp = timestampOf(bit) ?? recordTimestamp(batch, index);
      return this.rowOf(bit, timestamp, ordinal);
    });
    return this.rows.length;
  }

  private call(message: Message, now: number): readonly BitInput[] {
    if (message.value === null) return [];
    let result: ReturnType<MappingFunction<Value>>;
    try {
      result = this.toBits({ ...message, value: this.parse(message.value) }, now);
    } catch (cause) {
      if (cause instanceof BadRecord || isRetriable(cause)) throw cause;
      const reason = 'The mapping function threw. Give the record to mapping.bits() to see why.';
      throw new BadRecord('MAPPING_FUNCTION_FAILED', reason, { cause });
    }
    const bits = [result ?? []].flat();
    if (bits.every((bit) => typeof (bit as Partial<BitInput> | null)?.metric === 'string'))
      return bits;
    throw new MillraceError(
      'INVALID_MAPPING',
      'A mapping function must return null, or bits that each name a metric. It cannot be async.',
    );
  }

  private rowOf(bit: BitInput, timestamp: number, ordinal: number): Row {
    const { metric, dimensions = {}, tags = {} } = bit;
    const db = addressPart('db', bit.db ?? this.defaults.db);
    const namespace = addressPart('namespace', bit.namespace ?? this.defaults.namespace);
    const value = this.cellOf('value', 'value' in bit ? bit.value : this.defaults.value, false);
    checkValue(value);
    const fields = [
      ...Object.entries(dimensions).map(([name, given]) => this.cellOf(name, given, false)),
      ...Object.entries(tags).map(([name, given]) => this.cellOf(name, given, true)),
    ].filter((cell) => cell.type !== undefined);
    const twice = Object.keys(tags).find((name) => Object.hasOwn(dimensions, name));
    if (twice !== undefined) {
      throw new BadRecord('BAD_FIELD', `The field ${twice} is both a dimension and a tag.`);
    }
    return { db, namespace, metric, timestamp, ordinal, value, fields, fieldCount: fields.length };
  }

  private cellOf(name: string, given: FieldValue | null | undefined, isTag: boolean): Cell {
    const cell = new Cell(name, isTag, this.defaults.types.get(name));
    if (given === null || given === undefined) return cell;
    if (!FIELD_KINDS.has(typeof given)) {
      throw new BadRecord('BAD_FIELD', `The field ${name} is not text, a number or a boolean.`);
    }
    cell.setValue(given);
    cell.applyDeclaredType();
    return cell;
  }
}

function parseJson(bytes: Buffer): unknown {
  try {
    return parseExactJson(bytes.toString());
  } catch {
    throw notJson();
  }
}

function addressPart(part: 'db' | 'namespace', given: unknown): string {
  if (typeof given === 'string' && given !== '') return given;
  throw missingAddress(part);
}

function timestampOf(bit: BitInput): number | undefined {
  if (!('timestamp' in bit)) return undefined;
  const { timestamp: given } = bit;
  const ms =
    typeof given === 'string' ? parseIsoTimestamp(given) : epochToMs(Number(given ?? NaN), 'ms');
  if (!Number.isNaN(ms)) return ms;
  throw new BadRecord('BAD_TIMESTAMP', 'The timestamp is not milliseconds, a date or ISO 8601.');
}
