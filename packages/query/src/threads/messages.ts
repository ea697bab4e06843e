import { RecordBatch } from '@millrace/core';
import type { Plan } from '../language/plan.js';
import type { Limits } from '../limits.js';
import type { StatePart } from '../state/query-state.js';

export interface WorkerSetup {
  plans: Plan[];
  limits: Limits;
}

/** A `RecordBatch` arrives as its fields, without its class. */
type BatchFields = ConstructorParameters<typeof RecordBatch>[2] & {
  topic: string;
  partition: number;
  buffer: Uint8Array;
};

export interface Task {
  batch?: BatchFields;
  /** Asks for all that the worker has gathered. */
  handOver: boolean;
}

/** One when the worker is ready, and then one for each task. Queries go by their index. */
export interface Reply {
  failures: { query: number; code: string; message: string }[];
  parts?: StatePart[];
}

export function reviveBatch(fields: BatchFields): RecordBatch {
  const { buffer, byteOffset, length } = fields.buffer;
  return new RecordBatch(fields, Buffer.from(buffer, byteOffset, length), fields);
}
