import type { RecordBatch } from '@millrace/core';
import { allOf } from '../language/parse-conditions.js';
import type { Condition, Plan } from '../language/plan.js';
import type { Collector } from '../state/answer.js';
import type { QueryState } from '../state/query-state.js';
import { CHUNK_ROWS } from './cell.js';
import { Chunk } from './chunk.js';
import { Masks, type Mask } from './masks.js';
import { recordField } from './record-fields.js';

interface Member {
  state: QueryState;
  collect: Collector;
  inTime: Mask;
  matches: Mask;
  needsJson: boolean;
}

/** Runs any number of queries over records with one parse. */
export class QueryScan {
  private readonly chunk = new Chunk();
  private readonly masks = new Masks(this.chunk);
  private readonly members: Member[];
  private readonly rows = new Int32Array(CHUNK_ROWS);

  constructor(states: Iterable<QueryState>) {
    this.members = Array.from(states, (state) => {
      const { plan } = state;
      const inTime = timeCondition(plan);
      return {
        state,
        collect: state.answer.collector(this.chunk),
        inTime: this.masks.of(inTime),
        matches: this.masks.of(allOf([inTime, plan.where])),
        needsJson: needsJson(plan),
      };
    });
  }

  /** Adds the records from `start` up to `end` to every query. One that fails stops no other. */
  add(batch: RecordBatch, start = 0, end: number = batch.length): void {
    for (let first = start; first < end; first += CHUNK_ROWS) {
      this.chunk.load(batch, first, Math.min(CHUNK_ROWS, end - first));
      this.masks.update();
      for (const member of this.members) {
        if (member.state.isEnded) continue;
        try {
          this.addChunk(member);
        } catch (error) {
          member.state.fail(error);
        }
      }
    }
  }

  private addChunk({ state, collect, inTime, matches, needsJson }: Member): void {
    const { rows } = this;
    const { length, isJson, jsonCount } = this.chunk;
    let count = 0;
    let notJson = 0;
    if (jsonCount === length) {
      for (let row = 0; row < length; row++) {
        // Written before it is known to count, which spares a branch that cannot be predicted.
        rows[count] = row;
        count += matches[row] ?? 0;
      }
    } else {
      for (let row = 0; row < length; row++) {
        if (isJson[row] === 0) notJson += inTime[row] ?? 0;
        if (matches[row] === 1 && (isJson[row] === 1 || !needsJson)) rows[count++] = row;
      }
    }
    if (count > 0) collect(rows, count);
    if (count > 0 || notJson > 0) state.noteChange(notJson);
  }
}

function timeCondition({ time: { from, to } }: Plan): Condition {
  if (from === undefined && to === undefined) return allOf([]);
  return { is: 'numberWithin', field: '$timestamp', bounds: { gte: from, lt: to } };
}

function needsJson(plan: Plan): boolean {
  if (plan.type === 'search') return true;
  const fields = [...plan.keys, ...plan.measures].map(({ field }) => field);
  return [...fields, ...fieldsOf(plan.where)].some((field) => !recordField(field));
}

function fieldsOf(condition: Condition): string[] {
  if (condition.is === 'atLeast') return condition.of.flatMap(fieldsOf);
  return condition.is === 'not' ? fieldsOf(condition.of) : [condition.field];
}
