import type { FieldType } from '../kcql/statement.js';
import { BadRecord } from '../mapping/bad-record.js';
import type { Cell } from '../mapping/cell.js';
import type { Row } from '../mapping/row.js';
import type { MetricDescription, StoredBit, StoredValue } from './messages.js';
import { checkBit } from './server-rules.js';

/** What the server holds for one metric, with what we have sent it since. */
export class Metric {
  readonly retentionMs: number;
  private readonly fields: Map<string, { type: FieldType; isTag: boolean }>;
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor({ fields, retentionMs }: MetricDescription) {
    this.fields = new Map(fields.map((field) => [field.name, field]));
    this.retentionMs = retentionMs;
  }

  /** The row in the metric's types. Throws `BadRecord`. */
  bitOf(row: Row): StoredBit {
    const { db, namespace, metric, timestamp } = row;
    const value = this.valueOf(row.value);
    if (typeof value === 'string') throw new TypeError('A metric cannot have a value of text.');
    const fields = row.fields.slice(0, row.fieldCount).map((cell) => {
      return { name: cell.name, isTag: cell.isTag, value: this.valueOf(cell) };
    });
    const bit = { db, namespace, metric, timestamp, value, fields };
    checkBit(bit);
    return bit;
  }

  /** Fixes the types of the bit's new fields, as the server will. True if it has any. */
  adopt(bit: StoredBit): boolean {
    const known = this.fields.size;
    for (const { name, value, isTag } of [
      { name: 'value', value: bit.value, isTag: false },
      ...bit.fields,
    ]) {
      if (!this.fields.has(name)) this.fields.set(name, { type: typeOf(value), isTag });
    }
    return this.fields.size > known;
  }

  /** First writes race on the server, so later bits wait for one that brings new fields. */
  inTurn(hasNewFields: boolean, send: () => Promise<void>): Promise<void> {
    const sent = this.lastChange.then(send);
    if (hasNewFields) this.lastChange = sent.catch(() => undefined);
    return sent;
  }

  private valueOf(cell: Cell): StoredValue {
    const stored = this.fields.get(cell.name);
    if (stored && stored.isTag !== cell.isTag) {
      throw new BadRecord(
        'NSDB_CANNOT_STORE',
        `The metric holds ${cell.name} as a ${stored.isTag ? 'tag' : 'dimension'}, and NSDb would ` +
          'change that for its old bits too. Keep it so, or give it a new alias.',
      );
    }
    if (stored) cell.followStoredType(stored.type);
    if (cell.type === 'long') return BigInt(cell.text);
    return cell.type === 'decimal' ? Number(cell.text) : cell.text;
  }
}

function typeOf(value: StoredValue): FieldType {
  return typeof value === 'bigint' ? 'long' : typeof value === 'number' ? 'decimal' : 'string';
}
