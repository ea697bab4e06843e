import type { Plan } from '../language/plan.js';
import type { Limits } from '../limits.js';
import type { StatePart } from '../state/query-state.js';
import type { PackedRecords } from './packed-records.js';

export interface WorkerSetup {
  plans: Plan[];
  limits: Limits;
}

export interface Task {
  records?: PackedRecords;
  /** Asks for all that the worker has gathered, which comes in this reply and later ones. */
  handOver: boolean;
}

export interface QueryPart extends StatePart {
  query: number;
}

/** One when the worker is ready, and then one for each task. Queries go by their index. */
export interface Reply {
  failures: { query: number; code: string; message: string }[];
  parts: QueryPart[];
  /** More parts of the same hand-over are to come. */
  hasMore: boolean;
  /** The memory that the task's records came in. */
  spare?: ArrayBuffer;
}
