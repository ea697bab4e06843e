import { setImmediate } from 'node:timers/promises';
import type { RecordBatch } from '@millrace/core';

const SLICE_BYTES = 256 * 1024;

/** After a failure it starts no more, and rejects once those that are running have settled. */
export async function forEachConcurrently<T>(
  items: Iterable<T>,
  limit: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const queue = [...items].reverse();
  const failures: unknown[] = [];
  const drain = async (): Promise<void> => {
    while (queue.length > 0 && failures.length === 0) {
      await work(queue.pop() as T).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: Math.min(limit, queue.length) }, drain));
  if (failures.length > 0) throw failures[0];
}

/** Cuts batches into pieces that fit the processor's cache and take about a millisecond each. */
export function* slicesOf(batches: readonly RecordBatch[]): Generator<RecordBatch> {
  for (const batch of batches) {
    const step = Math.ceil(batch.length / Math.ceil((batch.span + 1) / SLICE_BYTES));
    for (let start = 0; start < batch.length; start += step) yield batch.slice(start, start + step);
  }
}

/** Gives the event loop a turn after so many bytes of work. It reads no clock, so runs repeat. */
export class Pacer {
  readonly #signal: AbortSignal | undefined;
  #bytes = 0;

  constructor(signal: AbortSignal | undefined) {
    this.#signal = signal;
  }

  async did(bytes: number): Promise<void> {
    this.#bytes += bytes;
    if (this.#bytes < SLICE_BYTES / 2) return;
    this.#bytes = 0;
    await setImmediate();
    this.#signal?.throwIfAborted();
  }
}

/** Admits work in order while less than the limit is held, so one piece of any size gets in. */
export class ByteGate {
  readonly #limitBytes: number;
  readonly #waiting: (() => void)[] = [];
  #heldBytes = 0;

  constructor(limitBytes: number) {
    this.#limitBytes = limitBytes;
  }

  /** Resolves with the function that gives the bytes back. */
  enter(bytes: number): Promise<() => void> {
    return new Promise((resolve) => {
      this.#waiting.push(() => {
        this.#heldBytes += bytes;
        resolve(() => {
          this.#heldBytes -= bytes;
          this.#admit();
        });
      });
      this.#admit();
    });
  }

  async holding<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    const leave = await this.enter(bytes);
    return work().finally(leave);
  }

  #admit(): void {
    while (this.#heldBytes < this.#limitBytes && this.#waiting.length > 0)
      this.#waiting.shift()?.();
  }
}

/** Maps in order, with up to `limit` items under way at once. */
export async function* mapAhead<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  limit: number,
  map: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  try {
    for await (const item of items) {
      const result = map(item);
      // It is thrown in its turn, unless the caller has left by then.
      result.catch(() => undefined);
      if (pending.push(result) >= limit) yield await (pending.shift() as Promise<Result>);
    }
    while (pending.length > 0) yield await (pending.shift() as Promise<Result>);
  } finally {
    await Promise.allSettled(pending);
  }
}
