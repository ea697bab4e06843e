import { JsonReader, type RecordBatch } from '@millrace/core';
import { CHUNK_ROWS, type Cell, type Column } from './cell.js';
import { JsonField } from './json-field.js';
import { recordField, type RecordField } from './record-fields.js';

/** Deeper records count as not JSON, as following them would overflow the stack. */
const MAX_DEPTH = 500;

/** Some records, parsed once into a column for each field that any query names. */
export class Chunk {
  /** Row 0 is the record at `first`. */
  batch!: RecordBatch;
  first = 0;
  length = 0;
  /** 1 for each row whose value is JSON. */
  readonly isJson = new Uint8Array(CHUNK_ROWS);
  jsonCount = 0;
  private readonly columns = new Map<string, Column>();
  private readonly jsonColumns: { field: JsonField; column: Column }[] = [];
  private readonly recordColumns: { read: RecordField; column: Column }[] = [];
  private readonly paths: string[][] = [];
  private reader: JsonReader | undefined;

  /** Ask for every column before the first `load`. */
  column(name: string): Column {
    let column = this.columns.get(name);
    if (column) return column;
    this.columns.set(name, (column = new Array<Cell>(CHUNK_ROWS).fill(undefined)));
    const read = recordField(name);
    if (read) this.recordColumns.push({ read, column });
    else this.jsonColumns.push({ field: new JsonField(name, this.paths), column });
    return column;
  }

  load(batch: RecordBatch, first: number, length: number): void {
    this.batch = batch;
    this.first = first;
    this.length = length;
    const reader = (this.reader ??= new JsonReader(this.paths));
    const { buffer, valueStarts, valueLengths } = batch;
    let jsonCount = 0;
    for (let row = 0; row < length; row++) {
      const start = valueStarts[first + row] ?? 0;
      const end = start + (valueLengths[first + row] ?? 0);
      const isJson = reader.read(buffer, start, end) && reader.depth <= MAX_DEPTH;
      this.isJson[row] = isJson ? 1 : 0;
      if (isJson) jsonCount++;
      for (const { field, column } of this.jsonColumns) {
        column[row] = isJson ? field.read(reader) : undefined;
      }
    }
    this.jsonCount = jsonCount;
    for (const { read, column } of this.recordColumns) {
      for (let row = 0; row < length; row++) column[row] = read(batch, first + row);
    }
  }
}
