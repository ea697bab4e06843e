import { MillraceError, type RecordBatch } from '@millrace/core';
import type { Path, Statement } from '../kcql/statement.js';
import { BadRecord } from './bad-record.js';
import { Cell } from './cell.js';
import { compileCondition, type Test } from './compile-condition.js';
import { compileTimestamp, type TimestampReader } from './compile-timestamp.js';
import type { JsonRecord, Source } from './json-record.js';
import { missingAddress, type Defaults } from './options.js';
import { checkValue, type Row } from './row.js';
import { isWithin, Star } from './star.js';

const SPECIAL_NAMES = new Set(['db', 'namespace', 'value']);

/** A statement bound to the reader of its topic. */
export class CompiledStatement {
  readonly row: Row;
  /** The dimensions and tags that are known before any record is. */
  readonly namedCells: readonly Cell[];
  private readonly where: Test | undefined;
  private readonly timestamp: TimestampReader;
  private readonly db: (() => string) | undefined;
  private readonly namespace: (() => string) | undefined;
  private readonly value: Source | undefined;
  private readonly defaultValue: number | bigint | undefined;
  private readonly constants: { cell: Cell; bytes: Buffer }[];
  private readonly columns: { cell: Cell; source: Source }[];
  private readonly star: Star | undefined;
  private readonly takesBooleans: boolean;

  constructor(
    statement: Statement,
    ordinal: number,
    private readonly record: JsonRecord,
    defaults: Defaults,
  ) {
    const { metric, where, timestamp, ignored, constantTags } = statement;
    // Of a repeated name, the last wins.
    const paths = new Map(statement.columns.map(({ name, path }) => [name, path]));
    if (statement.star && !paths.has('value') && defaults.value === undefined) {
      paths.set('value', ['value']);
    }
    checkComplete(statement, paths, defaults);
    const newCell = (name: string): Cell => {
      const isTag = name !== 'value' && (statement.tags.includes(name) || constantTags.has(name));
      return new Cell(name, isTag, statement.types.get(name) ?? defaults.types.get(name));
    };

    const valuePath = paths.get('value');
    this.value = valuePath && record.source(valuePath);
    this.defaultValue = defaults.value;
    this.takesBooleans = defaults.isRelaxed;
    this.db = compileAddress('db', paths, record);
    this.namespace = compileAddress('namespace', paths, record);
    this.where = where && compileCondition(where, record);
    const unit = statement.timestampUnit ?? defaults.timestampUnit;
    this.timestamp = compileTimestamp(timestamp, unit, defaults.isRelaxed, record);
    this.constants = [...constantTags].map(([name, text]) => {
      return { cell: newCell(name), bytes: Buffer.from(text) };
    });
    this.columns = [...paths]
      .filter(([name]) => !SPECIAL_NAMES.has(name) && !constantTags.has(name))
      .filter(([name, path]) => !ignored.some((it) => isWithin(path, it) || isWithin([name], it)))
      .map(([name, path]) => ({ cell: newCell(name), source: record.source(path) }));
    this.namedCells = [...this.constants, ...this.columns].map(({ cell }) => cell);

    const leftOut = [
      ...ignored,
      ...paths.values(),
      ...(typeof timestamp === 'string' ? [] : [timestamp]),
    ];
    const takenNames = new Set(this.namedCells.map(({ name }) => name));
    this.star = statement.star ? new Star(record, { leftOut, takenNames, newCell }) : undefined;

    const { db = '', namespace = '' } = defaults;
    const value = newCell('value');
    this.row = { db, namespace, metric, timestamp: 0, ordinal, value, fields: [], fieldCount: 0 };
  }

  get hasFixedDb(): boolean {
    return !this.db;
  }

  /** Whether the row's db and namespace are the same for every record. */
  get hasFixedAddress(): boolean {
    return !this.db && !this.namespace;
  }

  /** Fills the row from the record in hand. False if WHERE leaves the record out. */
  fill(batch: RecordBatch, index: number, now: number): boolean {
    if (this.where && this.where() !== true) return false;
    const { row, record } = this;
    if (this.db) row.db = this.db();
    if (this.namespace) row.namespace = this.namespace();
    row.timestamp = this.timestamp(batch, index, now);
    this.fillValue(row.value);

    row.fieldCount = 0;
    for (const { cell, bytes } of this.constants) {
      cell.setText('string', bytes);
      cell.applyDeclaredType();
      row.fields[row.fieldCount++] = cell;
    }
    for (const { cell, source } of this.columns) {
      record.load(source, cell);
      if (cell.type === undefined) continue;
      if (
        cell.type === 'json' ||
        (cell.type === 'boolean' && !this.takesBooleans && !cell.declaredType)
      ) {
        throw needsDeclaring(cell);
      }
      row.fields[row.fieldCount++] = cell;
    }
    this.star?.addTo(row);
    return true;
  }

  private fillValue(cell: Cell): void {
    if (this.value) {
      this.record.load(this.value, cell);
    } else if (cell.type === undefined && this.defaultValue !== undefined) {
      cell.setValue(this.defaultValue);
      cell.applyDeclaredType();
    }
    checkValue(cell);
  }
}

function checkComplete(statement: Statement, paths: Map<string, Path>, defaults: Defaults): void {
  const subject = `The mapping of ${statement.topic} to ${statement.metric}`;
  const missing = (['db', 'namespace'] as const).filter((it) => !paths.has(it) && !defaults[it]);
  if (missing.length > 0) {
    throw new MillraceError(
      'MAPPING_WITHOUT_ADDRESS',
      `${subject} has no ${missing.join(' and no ')}. Set ${missing.join(' and ')} ` +
        `(${missing.map((it) => `nsdb.${it}`).join(' and ')} in a connector's config), ` +
        `or select ${missing.map((it) => `a field AS ${it}`).join(' and ')}.`,
    );
  }
  if (!paths.has('value') && defaults.value === undefined) {
    throw new MillraceError(
      'MAPPING_WITHOUT_VALUE',
      `${subject} has no value. Select a field AS value, or set a default value.`,
    );
  }
  for (const name of statement.types.keys()) {
    if (statement.star || name === 'value' || paths.has(name) || statement.constantTags.has(name))
      continue;
    throw new MillraceError(
      'INVALID_MAPPING',
      `${subject} gives a type to ${name}, but selects nothing under that name.`,
    );
  }
}

function compileAddress(
  part: 'db' | 'namespace',
  paths: Map<string, Path>,
  record: JsonRecord,
): (() => string) | undefined {
  const path = paths.get(part);
  if (!path) return undefined;
  const source = record.source(path);
  const cell = new Cell(part);
  return () => {
    record.load(source, cell);
    const isUsable = cell.type === 'string' || (part === 'namespace' && cell.isNumber);
    if (!isUsable || cell.start === cell.end) throw missingAddress(part);
    const isPlainText = !record.schema && record.reader.kind(source.field) === 'string';
    return isPlainText ? record.reader.string(source.field) : cell.text;
  };
}

function needsDeclaring({ name, type }: Cell): BadRecord {
  const [kind, declared] =
    type === 'json' ? ['an array or object', 'STRING'] : ['a boolean', 'BOOLEAN'];
  return new BadRecord(
    'BAD_FIELD',
    `The field ${name} is ${kind}. To store it, add WITHTYPE (${name} = ${declared}).`,
  );
}
