import type { Clock } from '../clock.js';
import type { CodecName } from '../compression/codec.js';
import type { BatchBuilder } from '../records/batch-builder.js';
import type { TopicPartition } from '../records/message.js';
import type { RecordBatch } from '../records/record-batch.js';

/**
 * One cluster, as clients and pipelines see it. Topics have plain names here.
 *
 * A method that returns a promise rides out a moved leader or coordinator by itself, for a bounded
 * time. An outage then rejects with `retriable: true`, and the caller decides whether to go on.
 * Readers and members run for long, so they retry outages without end and report each attempt.
 */
export interface Transport {
  /** Whoever uses this transport keeps time by this clock. By default, the system's. */
  readonly clock?: Clock;
  /** All but the cluster's internal topics. */
  listTopics(): Promise<string[]>;
  /** Asks the cluster afresh. Rejects with `TOPIC_NOT_FOUND`; never creates a topic. */
  describeTopic(topic: string): Promise<TopicDescription>;
  /** One offset for each partition, in order. */
  listOffsets(
    partitions: readonly TopicPartition[],
    at: OffsetQuery,
    isolation?: Isolation,
  ): Promise<number[]>;
  /**
   * For a transport whose offsets do not count records: about how many lie from `startOffset` up to
   * the greater `endOffset`. It is asked often, so it answers from what it has seen.
   */
  estimateRecords?(partition: TopicPartition, startOffset: number, endOffset: number): number;
  /** A group's last commit for each partition, in order, once open transactions have settled it. */
  committed(
    groupId: string,
    partitions: readonly TopicPartition[],
  ): Promise<(Commit | undefined)[]>;
  /** Commits for a group that has no members, as a reader with a manual assignment does. */
  commit(groupId: string, commits: readonly Commit[]): Promise<void>;
  openReader(options?: ReaderOptions): Reader;
  /** Starts to join. The listener is first called on a later tick. */
  joinGroup(options: GroupOptions, listener: GroupListener): GroupMember;
  /** A read-only transport throws `READ_ONLY`. */
  openWriter(options?: WriterOptions): Writer;
  /** Called by whoever made the transport. Ends all that it opened, without waiting for replies. */
  close(): Promise<void>;
}

export interface TopicDescription {
  topic: string;
  /** Safe in a file name, and new when the topic is created again. Empty if the cluster has none. */
  topicId: string;
  /** Tells a topic that was created again from its mirror in another cluster. */
  clusterId?: string;
  partitionCount: number;
}

/**
 * `'latest'` is the offset after the last readable record. A time in milliseconds finds the first
 * record at or after it, or else the latest offset.
 */
export type OffsetQuery = 'earliest' | 'latest' | { timestamp: number };

/** The default everywhere is `'read_committed'`. */
export type Isolation = 'read_committed' | 'read_uncommitted';

/** Says that an outage is being retried. It never throws. */
export type RetryListener = (error: unknown, attempt: number) => void;

export interface ReaderOptions {
  isolation?: Isolation;
  /**
   * About how many bytes, after decompression, may be fetched and not yet delivered. At the bound
   * the reader stops fetching. One batch is always admitted. Default 16 MiB.
   */
  maxBufferedBytes?: number;
  onRetry?: RetryListener;
}

export interface Position extends TopicPartition {
  /** The next offset to read. */
  readonly offset: number;
  /** The leader epoch of the record before `offset`. With it, a truncated log is noticed. */
  readonly leaderEpoch?: number;
}

/** Reads any number of partitions, each in order. No partition is starved by another. */
export interface Reader {
  /** Reads from here on, unpaused, and drops what it had fetched for this partition. */
  seek(position: Position & { readonly topicId?: string }): void;
  /** Fetches no more of this partition. What is fetched or on its way is still delivered. */
  pause(partition: TopicPartition): void;
  resume(partition: TopicPartition): void;
  /** Forgets the partition, and drops what it had fetched for it. */
  stop(partition: TopicPartition): void;
  /**
   * Waits until a partition moves or fails; one call at a time. Resolves with nothing only once
   * closed, and rejects only when no partition can ever be read, as with a wrong credential.
   * A `seek` or `stop` does not reach results that have already been handed over.
   */
  next(): Promise<ReadResult[]>;
  close(): Promise<void>;
}

export type ReadResult = ReadProgress | ReadFailure;

/** The offsets from `startOffset` up to `nextOffset` hold these records and no others. */
export interface ReadProgress extends TopicPartition {
  readonly error?: undefined;
  /** None is empty. There are none where the range holds only markers, aborted records or gaps. */
  readonly batches: readonly RecordBatch[];
  /** The offset sought, or the previous result's `nextOffset`. */
  readonly startOffset: number;
  readonly nextOffset: number;
  /** The latest offset when this was fetched. */
  readonly endOffset: number;
  /** The one leader epoch of all that this result covers, or -1. */
  readonly leaderEpoch: number;
}

/**
 * The partition is stopped until the next `seek`, after all that came before the failure was
 * delivered. A reader never jumps. Among the codes: `RECORDS_DELETED` (the position is below the
 * log's start), `LOG_TRUNCATED` (it is past the end, or the log was rewritten under it),
 * `TOPIC_RECREATED`, `TOPIC_NOT_FOUND` and `CORRUPT_BATCH`.
 */
export interface ReadFailure extends TopicPartition {
  readonly error: Error;
  /** With the first three codes: where the log goes on, for a caller who accepts the loss. */
  readonly resumeOffset?: number;
}

export interface Commit extends Position {
  /** Keep it under 3,000 bytes: Kafka allows 4,096, and a transport may add its own. */
  readonly metadata?: string;
}

/**
 * `'cooperative-sticky'` revokes only the partitions that move; it is in force when every assignor
 * offered is that one. `'RoundRobinAssigner'` is kafkajs's name for round robin.
 */
export type Assignor = 'cooperative-sticky' | 'range' | 'roundrobin' | 'RoundRobinAssigner';

export interface GroupOptions {
  groupId: string;
  /** New partitions of these topics are noticed. */
  topics: readonly string[];
  /** In order of preference. Default `['cooperative-sticky']`. */
  assignors?: readonly Assignor[];
  /** Makes the member static: it does not leave, and keeps its partitions over a restart. */
  instanceId?: string;
  /** Default 30 s. Heartbeats run on their own timer, at most a second apart. */
  sessionTimeoutMs?: number;
  /** How long the group waits for `onRevoked`. Default 60 s. */
  rebalanceTimeoutMs?: number;
}

/** Its methods never throw, and none is called after `leave`. */
export interface GroupListener {
  /** Once after each rebalance, with the partitions that are new to this member, if any. */
  onAssigned(partitions: readonly TopicPartition[]): void;
  /** These are about to move. Until this resolves they can be committed, and heartbeats go on. */
  onRevoked(partitions: readonly TopicPartition[]): Promise<void>;
  /** All its partitions may have new owners; it rejoins by itself. May interrupt `onRevoked`. */
  onLost(partitions: readonly TopicPartition[]): void;
  /** The member has ended for good, as when it lacks a right. */
  onError(error: Error): void;
  onRetry?: RetryListener;
}

export interface GroupMember {
  /**
   * Sends one commit under the current generation, and never sends it again later.
   * - `COMMIT_REFUSED`, retriable: nothing was stored, nor will be. The group is rebalancing, the
   *   coordinator is away, or this member does not own one of the partitions.
   * - `COMMIT_UNCERTAIN`, retriable: it may have been stored, or may yet be, until the group's next
   *   generation.
   */
  commit(commits: readonly Commit[]): Promise<void>;
  /**
   * Loses all its partitions, through `onLost`, and joins again. No commit that it sent before can
   * be stored after its next `onAssigned`.
   */
  fence(): void;
  /** Replaces the topics, and rebalances. */
  subscribe(topics: readonly string[]): void;
  /** What fences a transaction's offsets. */
  identity(): MemberIdentity;
  /**
   * Leaves without calling the listener. Keeps trying to tell the group until the signal aborts or
   * the session has expired. Never rejects.
   */
  leave(signal?: AbortSignal): Promise<void>;
}

export interface MemberIdentity {
  groupId: string;
  /** Empty, with generation -1, for a reader with a manual assignment. */
  memberId: string;
  generation: number;
  instanceId?: string;
}

export type Compression = 'none' | CodecName;

export interface WriterOptions {
  compression?: Compression;
  /** Default `'all'`, which is also idempotent. */
  acks?: 'all' | 'leader';
  /** How long one `append` is retried before it rejects. Default 120 s. */
  deliveryTimeoutMs?: number;
  /** With one, every append is part of a transaction, and earlier holders of the id are fenced. */
  transactionalId?: string;
  transactionTimeoutMs?: number;
  onRetry?: RetryListener;
}

export interface Appended {
  baseOffset: number;
  /** Set where the topic stamps records itself. */
  logAppendTime?: number;
}

export interface Writer {
  /**
   * Stores the records once, after those of earlier calls for the partition, and takes the builder
   * over. Calls made in one tick share requests. The caller bounds how many are pending.
   * `RECORD_TOO_LARGE` means that the cluster refused the batch's size and stored none of it.
   */
  append(partition: TopicPartition, records: BatchBuilder): Promise<Appended>;
  /** Fences earlier holders of the transactional id, and settles what they left open. */
  initTransactions(): Promise<void>;
  /** Makes a group's offsets part of the open transaction. */
  commitInTransaction(member: MemberIdentity, commits: readonly Commit[]): Promise<void>;
  /** Call it once all appends have settled. The next append opens the next transaction. */
  endTransaction(outcome: 'commit' | 'abort'): Promise<void>;
  /** Rejects what is pending. */
  close(): Promise<void>;
}
