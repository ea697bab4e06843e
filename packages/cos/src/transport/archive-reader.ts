import {
  backoffMs,
  hasCode,
  isRetriable,
  MillraceError,
  partitionKey,
  sleep,
  type Clock,
  type Position,
  type Reader,
  type ReaderOptions,
  type ReadFailure,
  type ReadResult,
  type TopicPartition,
} from '@millrace/core';
import { ByteGate } from '../concurrency.js';
import type { ArchiveLog } from './archive-log.js';

const MIB = 1024 * 1024;

type Seek = Position & { readonly topicId?: string };

export interface ReaderSources {
  clock: Clock;
  live: Reader | undefined;
  openLog(position: Seek, signal: AbortSignal): Promise<{ log: ArchiveLog; endOffset: number }>;
  onClose(): void;
}

/** One `seek`, for as long as it stands. */
class Cursor {
  readonly ended = new AbortController();
  /** After all that has been queued. */
  offset: number;
  paused = false;
  onResume: (() => void) | undefined;
  /** Set while the live cluster is read. */
  leaveLive: ((failure?: ReadFailure) => void) | undefined;

  constructor(public sought: Seek) {
    this.offset = sought.offset;
  }

  get partition(): TopicPartition {
    return { topic: this.sought.topic, partition: this.sought.partition };
  }
}

interface Queued {
  cursor: Cursor;
  result: ReadResult;
  isLive?: boolean;
  release?: () => void;
}

/** Reads each partition from the archive as far as that goes, and then from the live cluster. */
export class ArchiveReader implements Reader {
  readonly #sources: ReaderSources;
  readonly #options: ReaderOptions;
  readonly #downloads: ByteGate;
  readonly #cursors = new Map<string, Cursor>();
  #queue: Queued[] = [];
  #wake: (() => void) | undefined;
  #isPullingLive = false;
  #liveError: Error | undefined;
  #isClosed = false;

  constructor(sources: ReaderSources, options: ReaderOptions) {
    this.#sources = sources;
    this.#options = options;
    this.#downloads = new ByteGate(options.maxBufferedBytes ?? 16 * MIB);
  }

  seek(position: Seek): void {
    if (this.#isClosed) return;
    this.stop(position);
    const cursor = new Cursor(position);
    this.#cursors.set(partitionKey(position), cursor);
    this.#follow(cursor).catch((error: unknown) => {
      this.#enqueue({ cursor, result: { ...cursor.partition, error: error as Error } });
    });
  }

  pause(partition: TopicPartition): void {
    const cursor = this.#cursors.get(partitionKey(partition));
    if (cursor) cursor.paused = true;
    if (cursor?.leaveLive) this.#sources.live?.pause(partition);
  }

  resume(partition: TopicPartition): void {
    const cursor = this.#cursors.get(partitionKey(partition));
    if (!cursor) return;
    cursor.paused = false;
    cursor.onResume?.();
    if (cursor.leaveLive) this.#sources.live?.resume(partition);
  }

  stop(partition: TopicPartition): void {
    const cursor = this.#cursors.get(partitionKey(partition));
    if (!cursor) return;
    this.#cursors.delete(partitionKey(partition));
    this.#sources.live?.stop(partition);
    cursor.ended.abort();
    cursor.onResume?.();
    cursor.leaveLive?.();
    for (const queued of this.#queue) if (queued.cursor === cursor) queued.release?.();
    this.#queue = this.#queue.filter((queued) => queued.cursor !== cursor);
  }

  async next(): Promise<ReadResult[]> {
    while (!this.#isClosed) {
      if (this.#liveError) throw this.#liveError;
      this.#pullLive();
      const first = this.#queue.shift();
      first?.release?.();
      if (first) return [first.result];
      await new Promise<void>((wake) => (this.#wake = wake));
    }
    return [];
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const cursor of [...this.#cursors.values()]) this.stop(cursor.partition);
    this.#wake?.();
    this.#sources.onClose();
    await this.#sources.live?.close();
  }

  async #follow(cursor: Cursor): Promise<void> {
    const { live } = this.#sources;
    for (;;) {
      const startOffset = cursor.offset;
      const holeEnd = await this.#retrying(cursor, () => this.#readArchive(cursor));
      if (!live && holeEnd === undefined) return;
      const failure = live && (await this.#readLive(cursor, live));
      if (failure && !hasCode(failure.error, 'RECORDS_DELETED')) {
        this.#enqueue({ cursor, result: failure });
        return;
      }
      // Retention has overtaken this reader. The archive may have grown since it last looked.
      if (live && cursor.offset > startOffset) continue;
      const resumeOffset = Math.min(holeEnd ?? Infinity, failure?.resumeOffset ?? Infinity);
      this.#enqueue({ cursor, result: recordsMissing(cursor, resumeOffset) });
      return;
    }
  }

  /** Resolves with where the archive goes on after a hole, or with undefined at its end. */
  async #readArchive(cursor: Cursor): Promise<number | undefined> {
    const { log, endOffset } = await this.#sources.openLog(cursor.sought, cursor.ended.signal);
    // These offsets mean nothing in a topic that is created again before Kafka is reached.
    cursor.sought = { ...cursor.sought, topicId: log.source.topicId };
    for await (const manifest of log.manifests(cursor.offset)) {
      if (!this.#sources.live && cursor.offset >= endOffset) break;
      if (manifest.startOffset > cursor.offset) return manifest.startOffset;
      if (manifest.endOffset <= cursor.offset) continue;
      const release = await this.#admit(cursor, Math.max(manifest.recordBytes, MIB));
      const reads = await log.read(manifest, cursor.offset).catch((error: unknown) => {
        release();
        throw error;
      });
      if (!reads) {
        release();
        return manifest.endOffset;
      }
      for (const read of reads) {
        const result = { ...read, endOffset: Math.max(endOffset, manifest.endOffset) };
        this.#enqueue({ cursor, result, release: read === reads.at(-1) ? release : undefined });
      }
      cursor.offset = manifest.endOffset;
    }
    return undefined;
  }

  /** Waits for room for a segment, of which a paused partition holds none. */
  async #admit(cursor: Cursor, bytes: number): Promise<() => void> {
    for (;;) {
      cursor.ended.signal.throwIfAborted();
      if (cursor.paused) await new Promise<void>((resume) => (cursor.onResume = resume));
      const release = await this.#downloads.enter(bytes);
      if (!cursor.paused && !cursor.ended.signal.aborted) return release;
      release();
    }
  }

  async #readLive(cursor: Cursor, live: Reader): Promise<ReadFailure | undefined> {
    const { sought, offset } = cursor;
    cursor.ended.signal.throwIfAborted();
    live.seek(offset === sought.offset ? sought : { ...sought, offset, leaderEpoch: undefined });
    if (cursor.paused) live.pause(sought);
    const failure = await new Promise<ReadFailure | undefined>(
      (leave) => (cursor.leaveLive = leave),
    );
    cursor.leaveLive = undefined;
    cursor.ended.signal.throwIfAborted();
    return failure;
  }

  /** Asks for more only once the last results have been handed over, which bounds them. */
  #pullLive(): void {
    const { live } = this.#sources;
    if (!live || this.#isPullingLive || this.#queue.some(({ isLive }) => isLive)) return;
    this.#isPullingLive = true;
    void live
      .next()
      .then(
        (results) => {
          this.#isClosed ||= results.length === 0;
          for (const result of results) this.#acceptLive(result);
        },
        (error: unknown) => (this.#liveError = error as Error),
      )
      .finally(() => {
        this.#isPullingLive = false;
        this.#wake?.();
      });
  }

  #acceptLive(result: ReadResult): void {
    const cursor = this.#cursors.get(partitionKey(result));
    if (!cursor?.leaveLive) return;
    if (result.error) return cursor.leaveLive(result);
    cursor.offset = result.nextOffset;
    this.#enqueue({ cursor, result, isLive: true });
  }

  #enqueue(queued: Queued): void {
    if (queued.cursor.ended.signal.aborted) return queued.release?.();
    this.#queue.push(queued);
    this.#wake?.();
  }

  async #retrying<T>({ ended }: Cursor, work: () => Promise<T>): Promise<T> {
    const { clock } = this.#sources;
    for (let attempt = 1; ; attempt++) {
      try {
        return await work();
      } catch (error) {
        if (!isRetriable(error) || ended.signal.aborted) throw error;
        this.#options.onRetry?.(error, attempt);
        await sleep(clock, backoffMs(clock, attempt), ended.signal);
      }
    }
  }
}

function recordsMissing({ partition, offset }: Cursor, resumeOffset: number): ReadFailure {
  const error = new MillraceError(
    'RECORDS_DELETED',
    `Offset ${offset} of ${partition.topic} partition ${partition.partition} is neither in the ` +
      `archive nor in Kafka. verifyArchive lists the holes. To go on, seek to ${resumeOffset}.`,
  );
  return { ...partition, error, resumeOffset };
}
