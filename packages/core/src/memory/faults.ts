import type { TopicPartition } from '../records/message.js';
import type { Commit } from '../transport/transport.js';

/** A request to the cluster. `'read'` is one fetch of a reader; `'commit'` is a member's or not. */
export type Operation =
  | 'listTopics'
  | 'describeTopic'
  | 'listOffsets'
  | 'committed'
  | 'commit'
  | 'read'
  | 'join'
  | 'leave'
  | 'append'
  | 'initTransactions'
  | 'commitInTransaction'
  | 'endTransaction';

/**
 * What goes wrong with one request, as its caller sees it. As on Kafka, a read, join, leave or
 * append that fails retriably is sent again after a backoff, and an append is stored once.
 */
export type Fault =
  /** It has no effect. The default error is a retriable outage. */
  | { type: 'fail'; error?: Error }
  /** It arrives late, even if its sender has crashed by then, and is answered. */
  | { type: 'delay'; delayMs: number }
  /** It takes effect, but the caller gets a retriable error. */
  | { type: 'lose-ack' }
  /** The caller gets a retriable error now. The request arrives later, and is checked then. */
  | { type: 'land-late'; delayMs: number }
  /** It takes effect, and the process crashes before the answer. */
  | { type: 'crash' };

export interface MemoryRequest {
  operation: Operation;
  /** Set for an append. */
  partition?: TopicPartition;
  /** Set for a commit. */
  commits?: readonly Commit[];
}

/** Sees each request as it is sent. To crash before the request leaves, call `crash()` in it. */
export type FaultHook = (call: MemoryRequest) => Fault | undefined;
