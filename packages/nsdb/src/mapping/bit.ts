export interface MetricAddress {
  db: string;
  namespace: string;
  metric: string;
}

/** An integer past 2^53 is a bigint. */
export type FieldValue = string | number | bigint | boolean;

/** One measurement at one time: NSDb's bit, InfluxDB's point. */
export interface Bit extends MetricAddress {
  /** Milliseconds since the epoch. */
  timestamp: number;
  value: number | bigint;
  dimensions: Record<string, FieldValue>;
  tags: Record<string, FieldValue>;
}

/** What a mapping function returns. A bigint is a long; null and undefined fields are left out. */
export interface BitInput {
  metric: string;
  /** Default: the mapping's `defaultValue`. */
  value?: number | bigint;
  /** Default: the mapping's. */
  db?: string;
  /** Default: the mapping's. */
  namespace?: string;
  /** Milliseconds since the epoch, a date or ISO 8601 text. Default: the record's. */
  timestamp?: number | Date | string;
  dimensions?: Record<string, FieldValue | null | undefined>;
  tags?: Record<string, FieldValue | null | undefined>;
}

/** A key for maps of metrics. */
export function metricKey({ db, namespace, metric }: MetricAddress): string {
  return JSON.stringify([db, namespace, metric]);
}
