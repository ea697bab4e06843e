/** Text is stored as UTF-8. */
export type Bytes = Uint8Array | string;

export interface Header {
  key: string;
  value: Buffer | null;
}

/** A list keeps repeated keys; a plain object is the short form. */
export type HeadersInput =
  | readonly { key: string; value: Bytes | null }[]
  | Readonly<Record<string, Bytes | null | undefined>>;

export interface TopicPartition {
  readonly topic: string;
  readonly partition: number;
}

/** One record as an object. A null value is a tombstone. */
export interface Message<Value = Buffer | null, Key = Buffer | null> {
  topic: string;
  partition: number;
  offset: number;
  /** Milliseconds since the epoch. */
  timestamp: number;
  key: Key;
  value: Value;
  headers: Header[];
}

/** A key for maps of partitions. */
export function partitionKey({ topic, partition }: TopicPartition): string {
  return `${topic}/${partition}`;
}
