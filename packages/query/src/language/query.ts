// A query as users write it.

export type Scalar = string | number | boolean;

/** A number, an ISO 8601 date, or other text. */
export type Bound = string | number | Date;

/** ISO 8601, or milliseconds since the epoch. */
export type Time = string | number | Date;

type OneOrMany<Item> = Item | readonly Item[];
type ByField<Value> = Readonly<Record<string, Value>>;

/**
 * Which records count. All that is given must hold. A field is a dotted path into the value, or
 * one of `$key`, `$timestamp`, `$partition`, `$offset` and `$headers.<name>`.
 */
export interface Conditions {
  /** Equal as text, ignoring case. */
  match?: ByField<Scalar>;
  match_all?: Readonly<Record<string, never>>;
  /** Equal in type and value. */
  term?: ByField<Scalar | { value: Scalar; case_insensitive?: boolean }>;
  terms?: ByField<readonly Scalar[]>;
  range?: ByField<{ gt?: Bound; gte?: Bound; lt?: Bound; lte?: Bound; as?: 'text' }>;
  prefix?: ByField<string | { value: string; case_insensitive?: boolean }>;
  exists?: { field: string };
  bool?: {
    must?: OneOrMany<Conditions>;
    filter?: OneOrMany<Conditions>;
    should?: OneOrMany<Conditions>;
    must_not?: OneOrMany<Conditions>;
    minimum_should_match?: number;
  };
}

export type Order = 'asc' | 'desc';

/** A field, ascending, or `{ field: order }`. */
export type SortCriterion = string | ByField<Order | { order?: Order; limit?: number }>;

export interface GroupBy {
  field: string;
  /** The key's name in the result. Default: the field. */
  as?: string;
  /** The key of records that lack the field. Without it they are left out. */
  missing?: Scalar;
  /** Makes time buckets: `'30s'`, `'5m'`, `'1h'`, `'day'`, `'week'`, `'month'`, `'year'`, ... */
  interval?: string;
  /** Whose midnight the buckets start at, such as `'Europe/Berlin'`. Default UTC. */
  time_zone?: string;
}

export type Aggregation =
  | { sum: { field: string } }
  | { avg: { field: string } }
  | { min: { field: string } }
  | { max: { field: string } }
  | { cardinality: { field: string; precision_threshold?: number } }
  | { percentiles: { field: string; percents?: readonly number[] } };

interface CommonQuery extends Conditions {
  /** More conditions, where Elasticsearch has them. */
  query?: Conditions;
  /** By the records' own timestamps, from `from` and before `to`. */
  time_range?: {
    from?: Time;
    to?: Time;
    /** How far timestamps may be out of order, such as `'5m'`. Lets reading stop soon after `to`. */
    max_disorder?: string;
  };
}

interface ListQuery extends CommonQuery {
  sort?: OneOrMany<SortCriterion>;
  limit?: number;
}

export interface CountQuery extends CommonQuery {
  type: 'count';
  aggs?: ByField<Aggregation>;
}

export interface SearchQuery extends ListQuery {
  type: 'search';
  /** The fields to keep of each record. */
  _source?: OneOrMany<string>;
}

export interface GroupQuery extends ListQuery {
  type: 'group';
  group_by: OneOrMany<string | GroupBy>;
  aggs?: ByField<Aggregation>;
}

/**
 * A question about a topic's JSON records.
 * @example
 * const query: Query = { type: 'group', match: { type: 'purchase' }, group_by: { field: 'country' } };
 */
export type Query = CountQuery | SearchQuery | GroupQuery;

/** A query whose types were widened, as by `const query = { type: 'count' }`. Checked when run. */
export interface UncheckedQuery {
  readonly type: string;
  readonly [key: string]: unknown;
}

/** A count, with any keys and aggregations under their names. */
export interface Row {
  count: number;
  [name: string]: Scalar | null | Record<string, number | null>;
}

/** A row for `count`, the records for `search`, and rows for `group`. */
export type QueryResult<Asked = Query> = Asked extends { type: 'count' }
  ? Row
  : Asked extends { type: 'group' }
    ? Row[]
    : Asked extends { type: 'search' }
      ? Record<string, unknown>[]
      : Row | Row[] | Record<string, unknown>[];
