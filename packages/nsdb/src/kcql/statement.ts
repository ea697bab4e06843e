/** The keys that lead to a field: `geo.city` is `['geo', 'city']`. */
export type Path = readonly string[];

export const FIELD_TYPES = ['long', 'decimal', 'string', 'boolean'] as const;
/** `'long'` is a 64-bit integer and `'decimal'` a 64-bit float, as NSDb calls them. */
export type FieldType = (typeof FIELD_TYPES)[number];

export const TIMESTAMP_UNITS = [
  'seconds',
  'milliseconds',
  'microseconds',
  'nanoseconds',
  'iso8601',
] as const;
export type TimestampUnit = (typeof TIMESTAMP_UNITS)[number];

/** One INSERT: how the records of a topic become the bits of a metric. */
export interface Statement {
  metric: string;
  topic: string;
  /** Whether the fields that are not named become dimensions. */
  star: boolean;
  columns: Column[];
  ignored: Path[];
  where?: Condition;
  timestamp: 'record' | 'now' | Path;
  timestampUnit?: TimestampUnit;
  /** Names of columns, or of fields under the star. */
  tags: string[];
  constantTags: Map<string, string>;
  types: Map<string, FieldType>;
}

export interface Column {
  path: Path;
  name: string;
}

export type Operator = '=' | '!=' | '<' | '<=' | '>' | '>=';
export type Literal = string | number | bigint | boolean;

export type Condition =
  | { kind: 'and' | 'or'; operands: Condition[] }
  | { kind: 'not'; operand: Condition }
  | { kind: 'null'; path: Path }
  | { kind: 'compare'; path: Path; operator: Operator; literal: Literal };

export function emptyStatement(metric: string, topic: string): Statement {
  return {
    metric,
    topic,
    star: false,
    columns: [],
    ignored: [],
    timestamp: 'record',
    tags: [],
    constantTags: new Map(),
    types: new Map(),
  };
}
