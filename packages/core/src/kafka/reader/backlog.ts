import type { ReadFailure, ReadResult } from '../../transport/transport.js';
import type { Cursor } from './cursor.js';
import { FetchedRecords, type Fetched } from './fetched-records.js';

/** Assumed until something has been read. */
const UNKNOWN_EXPANSION = 16;
const MAX_BYTES_PER_BROKER = 8 * 1024 * 1024;
const MAX_DELIVERY_BYTES = 4 * 1024 * 1024;
const MAX_DECODE_MS = 3;

interface Entry {
  cursor: Cursor;
  records: FetchedRecords;
  /** What it is expected to expand to. */
  weightBytes: number;
}

/** How many fetches may be on their way: one to each broker, on each lane. */
export interface Shares {
  brokers: number;
  lanes: number;
}

export interface Delivery {
  cursor: Cursor;
  result: ReadResult;
  bytes: number;
}

/**
 * What is fetched and not yet delivered, in order of arrival. Half of the reader's budget is for
 * this, and half for the fetches on their way.
 */
export class Backlog {
  private readonly maxBytes: number;
  private readonly expansions = new Map<string, number>();
  /** Assumed of a topic that has not been read yet. */
  private latestExpansion = UNKNOWN_EXPANSION;
  private entries: Entry[] = [];
  private weightBytes = 0;

  constructor(maxBufferedBytes: number) {
    this.maxBytes = maxBufferedBytes / 2;
  }

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  get hasRoom(): boolean {
    return this.weightBytes < this.maxBytes;
  }

  /** How many bytes to ask for, in one fetch. */
  fetchBytes(cursors: readonly Cursor[], { brokers, lanes }: Shares): number {
    const expansion = cursors.reduce(
      (most, { topic }) => Math.max(most, this.expansionOf(topic)),
      1,
    );
    return Math.ceil(Math.min(this.maxBytes / brokers / expansion, MAX_BYTES_PER_BROKER) / lanes);
  }

  add(cursor: Cursor, fetched: Fetched): void {
    const weightBytes = Math.ceil(fetched.records.length * this.expansionOf(cursor.topic));
    this.entries.push({ cursor, records: new FetchedRecords(fetched), weightBytes });
    this.weightBytes += weightBytes;
  }

  addFailure(cursor: Cursor, failure: ReadFailure): void {
    cursor.isHalted = true;
    this.add(cursor, {
      from: cursor,
      records: Buffer.alloc(0),
      aborted: [],
      endOffset: -1,
      failure,
    });
  }

  /** Lets go of all that belongs to a cursor. */
  drop(cursor: Cursor): void {
    cursor.isDropped = cursor.isHalted = true;
    this.remove((entry) => entry.cursor === cursor);
  }

  /** Decodes as much as fits one short turn of the event loop. */
  async take(): Promise<Delivery[]> {
    const deliveries: Delivery[] = [];
    const deadline = performance.now() + MAX_DECODE_MS;
    let roomBytes = Math.min(this.maxBytes, MAX_DELIVERY_BYTES);
    for (let entry; roomBytes > 0 && (entry = this.entries[0]);) {
      const { cursor, records } = entry;
      const before = records.expandedBytes;
      const result = await records.nextSlice({ maxBytes: roomBytes, deadline });
      const bytes = records.expandedBytes - before;
      roomBytes -= bytes;
      if (result) deliveries.push({ cursor, result, bytes });
      if (bytes > 0) this.learn(cursor.topic, records.expandedBytes / records.position);
      if (result?.error) {
        cursor.isHalted = true;
        this.remove((other) => other.cursor === cursor);
      } else if (records.isDone && this.entries[0] === entry) {
        this.entries.shift();
        this.weightBytes -= entry.weightBytes;
      }
      if (performance.now() >= deadline) break;
    }
    return deliveries;
  }

  private remove(isUnwanted: (entry: Entry) => boolean): void {
    this.entries = this.entries.filter((entry) => !isUnwanted(entry));
    this.weightBytes = this.entries.reduce((sum, entry) => sum + entry.weightBytes, 0);
  }

  private expansionOf(topic: string): number {
    return this.expansions.get(topic) ?? this.latestExpansion;
  }

  /** Quick to rise, and slower to fall. */
  private learn(topic: string, expansion: number): void {
    this.latestExpansion = Math.max(expansion, (this.expansions.get(topic) ?? 0) / 2, 1);
    this.expansions.set(topic, this.latestExpansion);
  }
}
