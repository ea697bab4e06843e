// A query once checked: plain data in one spelling, so equal queries have equal JSON.

import type { Scalar } from './query.js';

export interface Bounds<Value> {
  gt?: Value;
  gte?: Value;
  lt?: Value;
  lte?: Value;
}

/** With `folded`, values are compared as lower-case text. */
export type FieldCondition = { field: string } & (
  | { is: 'oneOf'; values: Scalar[]; folded: boolean }
  | { is: 'prefixed'; prefix: string; folded: boolean }
  | { is: 'numberWithin' | 'timeWithin'; bounds: Bounds<number> }
  | { is: 'textWithin'; bounds: Bounds<string> }
  | { is: 'present' }
);

export type Condition =
  FieldCondition | { is: 'atLeast'; count: number; of: Condition[] } | { is: 'not'; of: Condition };

export interface TimeRange {
  from?: number;
  to?: number;
  /** No record in the range lies after the first with this timestamp or a later one. */
  readUntil?: number;
}

export interface SortKey {
  field: string;
  descending: boolean;
}

/** A length of time, or of months, whose length varies. */
export type Interval = { ms: number } | { months: number };

export interface GroupKey {
  field: string;
  name: string;
  missing?: Scalar;
  buckets?: { interval: Interval; timeZone: string };
}

export type Measure = { name: string; field: string } & (
  | { of: 'sum' | 'avg' | 'min' | 'max' }
  | { of: 'cardinality'; exactUpTo: number }
  | { of: 'percentiles'; percents: number[] }
);

interface CommonPlan {
  where: Condition;
  time: TimeRange;
  sort: SortKey[];
}

export interface SearchPlan extends CommonPlan {
  type: 'search';
  limit: number;
  source?: string[];
}

/** A count is a grouping by no keys. */
export interface GroupPlan extends CommonPlan {
  type: 'count' | 'group';
  keys: GroupKey[];
  measures: Measure[];
  limit?: number;
}

export type Plan = SearchPlan | GroupPlan;
