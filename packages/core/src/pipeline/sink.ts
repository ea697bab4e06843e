import type { Message } from '../records/message.js';
import type { RecordBatch } from '../records/record-batch.js';

/** A partition of one incarnation of a topic. */
export interface SourcePartition {
  /** The plain name, also where the pipeline was given a URI. */
  readonly topic: string;
  /** Safe in a file name, and new when the topic is created again. Empty if the cluster has none. */
  readonly topicId: string;
  readonly partition: number;
}

/** A range of one partition, decided and committed before any sink sees it. */
export interface Segment extends SourcePartition {
  /** Made of the topic, its id, the partition and both offsets. A replay has the same one. */
  readonly id: string;
  readonly startOffset: number;
  /** Exclusive. */
  readonly endOffset: number;
  /** When the range was decided, in milliseconds. A replay after a crash has the same one. */
  readonly cutAt: number;
  /** An earlier owner of the partition may have written some or all of it. */
  readonly replayed: boolean;
  /** None is empty. Only a sink with `storedRanges` is offered a segment with no records. */
  readonly batches: readonly RecordBatch[];
  /** For a dead letter: why each record was rejected, by offset. */
  readonly rejectReasons?: ReadonlyMap<number, string>;
  records(): IterableIterator<Message>;
}

export interface WriteContext {
  /** Aborts when the partition is lost or the shutdown has timed out. Stop writing then. */
  readonly signal: AbortSignal;
  /** Counts this process's calls of `write` for the segment, from 1. */
  readonly attempt: number;
  /**
   * Sets a record aside for the dead letter; `batch` may be a slice or selection of the segment's.
   * Rejects are counted by reason, so keep the record's own data out of it. With no dead letter this
   * throws, and the run stops.
   */
  reject(batch: RecordBatch, index: number, reason: string): void;
  /**
   * Resolves once the rejects are durable. The pipeline does this after `write`; call it yourself
   * before anything that would make a replay skip the segment. No record can be rejected after it.
   */
  flushRejects(): Promise<void>;
}

/** A segment is cut at whichever comes first. */
export interface FlushPolicy {
  /** Of keys, values and headers, before any transform or encoding. */
  bytes?: number;
  /** Since the segment's first record was read. */
  intervalMs?: number;
}

/** A segment that the sink has begun to store, or has stored. */
export interface StoredRange {
  readonly startOffset: number;
  readonly endOffset: number;
  /** Asked only when Kafka no longer has all of the range. Without it, the range counts as whole. */
  isComplete?(): Promise<boolean>;
}

/**
 * Where a pipeline puts records.
 * @example
 * const sink: Sink = {
 *   async write(segment) {
 *     for (const { offset, value } of segment.records()) console.log(offset, value);
 *   },
 * };
 */
export interface Sink {
  /**
   * Resolve once the segment is durable. After a throw or a crash the same segment comes again, so
   * a repeat must change nothing. Different partitions are written concurrently.
   */
  write(segment: Segment, context: WriteContext): Promise<void>;
  /** Called once a run before anything is read, to fail early on a wrong address or right. */
  open?(context: OpenContext): Promise<void>;
  /** Called once when the run ends, if `open` was reached. */
  close?(): Promise<void>;
  /** The defaults for the pipeline's `flush`. */
  readonly flush?: FlushPolicy;
  /** Default true: a partition's next segment waits for the one before. */
  readonly ordered?: boolean;
  /**
   * Promises that once `write` has resolved, neither the sink nor its dead letter reads the segment's
   * batches or any view of them. Their memory is then used again, which spares the collector.
   */
  readonly keepsNoRecords?: boolean;
  /** Marks outages, which are retried without end, as is any error with `retriable: true`. */
  isRetriable?(error: unknown): boolean;
  /** Takes this sink's rejects, unless the pipeline names a dead letter. */
  readonly deadLetter?: Sink;
  /**
   * The segments of a partition that the sink holds, in any order. With it, a group that was deleted
   * or rewound cuts the same segments again. If it fails for any cause but an outage, the pipeline
   * emits `storedRangesUnavailable` and goes on without, unless it is halfway through a rewind.
   */
  storedRanges?(partition: SourcePartition, signal?: AbortSignal): Promise<readonly StoredRange[]>;
  /**
   * Whether the sink holds no segment of a topic. A new group then starts with this one question,
   * instead of `storedRanges` for each partition.
   */
  holdsNothingOf?(topic: string, signal?: AbortSignal): Promise<boolean>;
}

export interface OpenContext {
  /** The plain names of the topics that this sink will be given. */
  readonly topics: readonly string[];
  readonly signal: AbortSignal;
}

/** Chooses each record's folder. It must be a pure function of the record. */
export interface Partitioner {
  /** Return undefined once the record has been rejected. */
  folder(batch: RecordBatch, index: number, context: WriteContext): string | undefined;
}

/** Turns records into an object's bytes. It must be a pure function of the records. */
export interface Encoder {
  /** With its dot, such as `.jsonl`. */
  readonly extension: string;
  readonly contentType: string;
  /** One writer per object. */
  open(context: WriteContext): ObjectWriter;
}

export interface ObjectWriter {
  /** It is fed small batches, with the event loop given a turn between them. */
  write(batch: RecordBatch): void;
  end(): Uint8Array | Promise<Uint8Array>;
}
