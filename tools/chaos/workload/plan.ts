// What the workers and their driver agree on.

export const TOPIC = 'events';
export const COPY_TOPIC = 'copies';
export const PARTITIONS = [0, 1, 2, 3, 4, 5];
/** The lowest that Kafka allows by default. */
export const SESSION_TIMEOUT_MS = 6000;

/** Each is also the id of its group. */
export const READERS = ['consumer', 'archive', 'copier'] as const;
export type Reader = (typeof READERS)[number];

export interface Addresses {
  brokers: string[];
  storeEndpoint: string;
  bucket: string;
}

export interface Orders extends Addresses {
  /** Never used twice in a run. */
  name: string;
  role: 'writer' | 'member' | 'soak';
  /** Do wrong on purpose, to show that the audit notices. */
  sabotage: boolean;
}

/** A record's value. */
export interface Event {
  kind: 'plain' | 'transactional';
  writer: string;
  partition: number;
  /** Rises by one for each round of records, of which each partition gets one. */
  round: number;
}

export interface Sample {
  heapBytes: number;
  externalBytes: number;
  handles: number;
  sockets: number;
}

export type Outcome = 'committed' | 'aborted' | 'unknown';
export type Handover = 'assigned' | 'revoked' | 'lost';

export type Report =
  | { type: 'acknowledged'; value: string; partition: number; offset: number; sentAt: number }
  | { type: 'transaction'; values: string[]; outcome: Outcome; sentAt: number }
  | { type: 'consumed'; value: string; partition: number; offset: number }
  | { type: 'progress'; reader: Reader; partition: number; nextOffset: number }
  | { type: 'replayed' }
  | { type: Handover; reader: Reader; partitions: number[] }
  | { type: 'retry' | 'failure'; source: string; error: string }
  | ({ type: 'sample' } & Sample);
