import { Throughput } from '../../observe/throughput.js';
import type { Clock } from '../../clock.js';
import type { RecordBatch } from '../../records/record-batch.js';
import type { RecordError } from '../client-errors.js';
import { deferred, type Deferred } from '../waiting.js';
import type { Cursor } from './cursor.js';

/** A stretch of one partition: records, a gap that holds none, or the place where reading failed. */
export interface Chunk {
  readonly cursor: Cursor;
  readonly batch: RecordBatch | undefined;
  readonly error: RecordError | undefined;
  /** The next record to hand out. */
  index: number;
  /** The position once all of it is handed out. */
  readonly nextOffset: number;
  readonly leaderEpoch: number;
}

export interface RecordChunk extends Chunk {
  readonly batch: RecordBatch;
}

/** What all clusters have fetched, in order of arrival, and what the loop holds of it. */
export class Inbox {
  /** The chunk that records are being taken from. It has at least one left. */
  current: RecordChunk | undefined;
  /** Counts purges and holds, so that a read that awaited something can tell if its records still stand. */
  purges = 0;
  /** While set, nothing is handed out. */
  isHeld = false;
  readonly records: Throughput;
  readonly bytes: Throughput;
  /** The partitions of which the loop holds records that it has not finished. */
  readonly hand: Cursor[] = [];
  private chunks: Chunk[] = [];
  private head = 0;
  private arrival: Deferred | undefined;
  private release: Deferred | undefined;

  constructor(clock: Clock) {
    this.records = new Throughput(clock);
    this.bytes = new Throughput(clock);
  }

  get queued(): Chunk[] {
    return this.chunks.slice(this.head);
  }

  push(chunk: Chunk): void {
    this.chunks.push(chunk);
    chunk.cursor.feed.noteQueued(chunk);
    this.wake();
  }

  /** Moves on to the next records, if any have come. Throws where a partition cannot go on. */
  peek(): RecordChunk | undefined {
    if (this.isHeld) return undefined;
    for (
      let chunk = this.chunks[this.head];
      chunk && !this.current;
      chunk = this.chunks[this.head]
    ) {
      const { cursor, batch, error } = chunk;
      if (batch) {
        this.current = chunk as RecordChunk;
        // It has been counted, and was put back by a pause.
        if (chunk.index > 0) break;
        this.records.add(batch.length);
        this.bytes.add(batch.span);
        cursor.timestamp = batch.timestampAt(batch.length - 1);
      } else if (error) {
        // Going on past a loss moves the commit, so it waits until the loop holds nothing.
        if (this.hand.length > 0) return undefined;
        cursor.feed.recover(cursor, error);
      } else {
        this.pass(chunk);
        if (!cursor.inHand) cursor.finish();
      }
    }
    return this.current;
  }

  /** Puts the current chunk's next `count` records in the loop's hand. */
  take(chunk: RecordChunk, count: number): void {
    const { cursor, batch } = chunk;
    if (!cursor.inHand) {
      cursor.inHand = true;
      this.hand.push(cursor);
    }
    chunk.index += count;
    if (chunk.index === batch.length) return this.pass(chunk);
    cursor.position = batch.offsetAt(chunk.index - 1) + 1;
    cursor.positionEpoch = chunk.leaderEpoch;
  }

  /** The loop is done with all that it holds. */
  finishHand(): void {
    for (let cursor = this.hand.pop(); cursor; cursor = this.hand.pop()) {
      cursor.finish();
      cursor.inHand = false;
    }
    this.noteProgress();
  }

  /** Has those who wait in `released` look again. */
  noteProgress(): void {
    this.release?.resolve();
    this.release = undefined;
  }

  /** The loop has left without finishing what it holds, so that is read again. */
  returnHand(): void {
    for (const cursor of this.hand) {
      if (cursor.position === cursor.finished) continue;
      cursor.moveTo(cursor.finished, cursor.finishedEpoch);
      cursor.feed.restart([cursor]);
    }
    this.finishHand();
  }

  /** Resolves once the loop has finished or committed all that it holds of these partitions. */
  async released(cursors: readonly Cursor[]): Promise<void> {
    const isHeld = (cursor: Cursor): boolean =>
      cursor.inHand && cursor.committed !== cursor.position;
    while (cursors.some(isHeld)) await (this.release ??= deferred()).promise;
  }

  /** Drops what was fetched for these partitions. */
  purge(cursors: readonly Cursor[]): void {
    const purged = new Set(cursors);
    const { queued } = this;
    this.purges++;
    this.chunks = queued.filter(({ cursor }) => !purged.has(cursor));
    this.head = 0;
    if (this.current && purged.has(this.current.cursor)) this.current = undefined;
    for (const chunk of queued) if (purged.has(chunk.cursor)) chunk.cursor.feed.noteDequeued(chunk);
  }

  setHeld(isHeld: boolean): void {
    this.isHeld = isHeld;
    if (!isHeld) return this.wake();
    this.current = undefined;
    this.purges++;
  }

  /** Resolves when a chunk comes, or on `wake`. */
  changed(): Promise<void> {
    return (this.arrival ??= deferred()).promise;
  }

  wake(): void {
    this.arrival?.resolve();
    this.arrival = undefined;
  }

  private pass(chunk: Chunk): void {
    const { cursor, nextOffset, leaderEpoch } = chunk;
    cursor.position = nextOffset;
    cursor.positionEpoch = leaderEpoch;
    this.current = undefined;
    // Dropping the passed half at a time frees its buffers at a constant cost per chunk.
    if (++this.head * 2 >= this.chunks.length) {
      this.chunks = this.queued;
      this.head = 0;
    }
    cursor.feed.noteDequeued(chunk);
  }
}
