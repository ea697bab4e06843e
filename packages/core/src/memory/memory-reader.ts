import { MillraceError } from '../errors.js';
import { partitionKey, type TopicPartition } from '../records/message.js';
import type {
  Position,
  Reader,
  ReaderOptions,
  ReadFailure,
  ReadResult,
} from '../transport/transport.js';
import type { MemoryCluster } from './memory-cluster.js';
import { closedError, type MemoryProcess } from './memory-process.js';
import type { PartitionLog } from './partition-log.js';

const DEFAULT_MAX_BUFFERED_BYTES = 16 * 1024 * 1024;
const MAX_PARTITION_BYTES = 1024 * 1024;

interface Cursor {
  readonly source: TopicPartition;
  readonly onChange: () => void;
  offset: number;
  leaderEpoch: number;
  topicId: string | undefined;
  paused: boolean;
  watched?: PartitionLog;
}

/** Fetches nothing ahead: each `next` reads the logs as they are then. */
export class MemoryReader implements Reader {
  private readonly cursors = new Map<string, Cursor>();
  /** The cursors that may have something to say, the longest waiting first. */
  private readonly due = new Set<Cursor>();
  private readonly closing = new AbortController();
  private wake: (() => void) | undefined;

  constructor(
    private readonly cluster: MemoryCluster,
    private readonly process: MemoryProcess,
    private readonly options: ReaderOptions,
  ) {
    process.resources.add(this);
  }

  seek({
    topic,
    partition,
    offset,
    leaderEpoch = -1,
    topicId,
  }: Position & { readonly topicId?: string }): void {
    const source = { topic, partition };
    this.stop(source);
    const onChange = (): void => {
      if (cursor.paused) return;
      this.due.add(cursor);
      this.wake?.();
    };
    const cursor: Cursor = { source, onChange, offset, leaderEpoch, topicId, paused: false };
    this.cursors.set(partitionKey(source), cursor);
    onChange();
  }

  pause(partition: TopicPartition): void {
    const cursor = this.cursors.get(partitionKey(partition));
    if (!cursor) return;
    cursor.paused = true;
    this.due.delete(cursor);
  }

  resume(partition: TopicPartition): void {
    const cursor = this.cursors.get(partitionKey(partition));
    if (!cursor?.paused) return;
    cursor.paused = false;
    cursor.onChange();
  }

  stop(partition: TopicPartition): void {
    const cursor = this.cursors.get(partitionKey(partition));
    if (!cursor) return;
    cursor.watched?.watchers.delete(cursor.onChange);
    this.due.delete(cursor);
    this.cursors.delete(partitionKey(partition));
  }

  async next(): Promise<ReadResult[]> {
    const { signal } = this.closing;
    for (;;) {
      while (this.due.size === 0 && !signal.aborted)
        await new Promise<void>((resolve) => (this.wake = resolve));
      await this.process
        .persist({ operation: 'read' }, () => undefined, signal, this.options.onRetry)
        .catch((error: unknown) => {
          if (!signal.aborted) throw error;
        });
      while (this.process.frozen) await this.process.turn();
      // Nothing waits between here and the return, so a seek can never be overtaken.
      if (signal.aborted) return [];
      const results = this.readDue();
      if (results.length > 0) return results;
    }
  }

  close(): Promise<void> {
    this.closing.abort(closedError('reader'));
    this.process.resources.delete(this);
    for (const { source } of this.cursors.values()) this.stop(source);
    this.wake?.();
    return Promise.resolve();
  }

  private readDue(): ReadResult[] {
    const results: ReadResult[] = [];
    const moved: Cursor[] = [];
    let room = this.options.maxBufferedBytes ?? DEFAULT_MAX_BUFFERED_BYTES;
    for (const cursor of this.due) {
      if (room <= 0 && results.length > 0) break;
      this.due.delete(cursor);
      const result = this.read(cursor, Math.max(1, Math.min(room, MAX_PARTITION_BYTES)));
      if (!result) continue;
      results.push(result);
      if (result.error) {
        this.stop(cursor.source);
        continue;
      }
      cursor.offset = result.nextOffset;
      cursor.leaderEpoch = result.leaderEpoch;
      if (result.nextOffset < result.endOffset) moved.push(cursor);
      for (const batch of result.batches) room -= batch.span;
    }
    for (const cursor of moved) this.due.add(cursor);
    return results;
  }

  private read(cursor: Cursor, maxBytes: number): ReadResult | undefined {
    const { source, offset } = cursor;
    const topic = this.cluster.topics.get(source.topic);
    const log = topic?.logs[source.partition];
    if (!log) return failure(cursor, 'TOPIC_NOT_FOUND', 'it does not exist');
    if (cursor.topicId && cursor.topicId !== topic.id) {
      return failure(
        cursor,
        'TOPIC_RECREATED',
        'the topic was deleted and created again',
        log.startOffset,
      );
    }
    cursor.topicId = topic.id;
    cursor.watched = log;
    log.watchers.add(cursor.onChange);
    if (offset < log.startOffset) {
      return failure(
        cursor,
        'RECORDS_DELETED',
        `the records before ${log.startOffset} were deleted`,
        log.startOffset,
      );
    }
    const intactUntil = Math.max(log.endOfEpoch(cursor.leaderEpoch), log.startOffset);
    if (offset > intactUntil)
      return failure(
        cursor,
        'LOG_TRUNCATED',
        `the log was cut back to ${intactUntil}`,
        intactUntil,
      );
    const { isolation = 'read_committed' } = this.options;
    return log.read(offset, { isolation, maxBytes, maxRecords: this.cluster.maxReadRecords });
  }
}

function failure(
  { source, offset }: Cursor,
  code: string,
  reason: string,
  resumeOffset?: number,
): ReadFailure {
  const remedy =
    resumeOffset === undefined
      ? 'Create it first'
      : `To accept the loss, go on from ${resumeOffset}`;
  const message = `Cannot read ${source.topic} partition ${source.partition} from offset ${offset}: ${reason}. ${remedy}.`;
  return { ...source, error: new MillraceError(code, message), resumeOffset };
}
