import type { Chunk } from '../scan/chunk.js';

/** Takes the rows of the current chunk that matched: the first `count` of `rows`. */
export type Collector = (rows: Int32Array, count: number) => void;

/**
 * What a query has gathered. It depends on which records were added, never on their order or on
 * how they were split, so history, live records and worker threads can all feed it at once.
 */
export interface Answer<Item = unknown> {
  /** Asks the chunk for the columns that it needs. */
  collector(chunk: Chunk): Collector;
  /** Gives away all that it holds, as items that can cross threads, and starts again. */
  take(): readonly Item[];
  merge(items: readonly Item[]): void;
  /** Makes the next `render` quick. Records may be added between its steps. */
  prepare?(): Iterable<void>;
  /** The result as JSON. */
  render(): string;
}
