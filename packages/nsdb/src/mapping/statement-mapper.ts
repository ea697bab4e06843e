import type { RecordBatch } from '@millrace/core';
import type { Statement } from '../kcql/statement.js';
import { CompiledStatement } from './compiled-statement.js';
import { JsonRecord } from './json-record.js';
import type { Defaults } from './options.js';
import type { RecordMapper, Row } from './row.js';

/** Runs all the statements of one topic on one scan of each record. */
export class StatementMapper implements RecordMapper {
  readonly rows: Row[] = [];
  readonly statements: readonly CompiledStatement[];
  private readonly record = new JsonRecord();

  constructor(statements: readonly Statement[], defaults: Defaults) {
    this.statements = statements.map((statement, index) => {
      const earlier = statements
        .slice(0, index)
        .filter(({ metric }) => metric === statement.metric);
      return new CompiledStatement(statement, earlier.length, this.record, defaults);
    });
    this.record.prepare({ allMembers: statements.some(({ star }) => star) });
  }

  map(batch: RecordBatch, index: number, now: number): number {
    const start = batch.valueStarts[index] ?? 0;
    const length = batch.valueLengths[index] ?? -1;
    if (length < 0 || !this.record.read(batch.buffer, start, start + length)) return 0;
    let count = 0;
    for (const statement of this.statements) {
      if (statement.fill(batch, index, now)) this.rows[count++] = statement.row;
    }
    return count;
  }
}
