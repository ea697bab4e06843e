import { setImmediate } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { messageOf, MillraceError, type RecordBatch } from '@millrace/core';
import type { EngineContext } from '../engine/context.js';
import type { Evaluator } from '../engine/replay.js';
import { REPLAY_UPDATE_MS } from '../engine/shared-query.js';
import { Wakeup } from '../engine/wakeup.js';
import { spawnWorker } from '../spawn-worker.js';
import type { QueryState } from '../state/query-state.js';
import type { Reply, Task } from './messages.js';
import { pack } from './packed-records.js';

/** Enough that a worker never waits for the main thread. More records wait in the reader. */
const MAX_PENDING_TASKS = 3;

/** Merging is the part of a hand-over that can be timed here, and about a fifth of its cost. */
const REST_PER_MERGE = 50;

interface Thread {
  worker: Worker;
  /** Replies that it owes. */
  pending: number;
  hasMore: boolean;
  /** When next to ask for its state, and how long the last took to merge. */
  handOverAt: number;
  mergeMs: number;
}

/** Evaluates a replay on as many worker threads as the engine has free. */
export class ReplayThreads implements Evaluator {
  private readonly threads: Thread[] = [];
  private readonly spares: ArrayBuffer[] = [];
  private readonly replied = new Wakeup();
  private failure: Error | undefined;
  private closing: Promise<unknown> | undefined;

  constructor(
    private readonly states: readonly QueryState[],
    private readonly isWatched: () => boolean,
    private readonly context: EngineContext,
  ) {}

  /** False if no thread is free, or if they cannot run here. */
  async start(): Promise<boolean> {
    const { stats, workers, limits } = this.context;
    const plans = this.states.map(({ plan }) => plan);
    try {
      while (stats.workers < workers.count)
        this.adopt(spawnWorker({ plans, limits }, workers.file));
      await this.untilIdle();
      return this.threads.length > 0;
    } catch (error) {
      if (!this.closing) stats.workerFailure = messageOf(error);
      await this.close();
      return false;
    }
  }

  async add([first, ...rest]: readonly RecordBatch[]): Promise<void> {
    if (!first) return;
    const leastBusy = (): Thread => this.threads.reduce((a, b) => (b.pending < a.pending ? b : a));
    await this.until(() => leastBusy().pending < MAX_PENDING_TASKS);
    const thread = leastBusy();
    const handOver = performance.now() >= thread.handOverAt && this.isWatched();
    if (handOver) thread.handOverAt = Infinity;
    // The transport may still use its buffers, so the worker is given a copy.
    const records = pack([first, ...rest], this.spares.pop());
    this.context.stats.records += records.length;
    this.context.stats.recordsOnWorkers += records.length;
    this.send(thread, { records, handOver });
  }

  async finish(): Promise<void> {
    for (const thread of this.threads) this.send(thread, { handOver: true });
    await this.untilIdle();
    for (const thread of this.threads) {
      while (thread.hasMore) {
        // Node would deliver a reply that is already waiting without a turn of the event loop.
        await setImmediate();
        this.send(thread, { handOver: false });
        await this.untilIdle();
      }
    }
  }

  async close(): Promise<void> {
    if (!this.closing) {
      this.context.stats.workers -= this.threads.length;
      this.closing = Promise.all(this.threads.map(({ worker }) => worker.terminate()));
    }
    await this.closing;
  }

  private adopt(worker: Worker): void {
    const thread = { worker, pending: 1, hasMore: false, handOverAt: 0, mergeMs: 0 };
    this.threads.push(thread);
    this.context.stats.workers++;
    const fail = (cause: unknown): void => {
      const message = `A query's worker thread failed: ${messageOf(cause)}`;
      this.failure ??= new MillraceError('WORKER_FAILED', message, { cause });
      this.replied.wake();
    };
    worker.on('error', fail).on('messageerror', fail);
    worker.on('exit', (code) => fail(`it ended with code ${code}`));
    worker.on('message', (reply: Reply) => this.receive(thread, reply));
  }

  private send(thread: Thread, task: Task): void {
    thread.pending++;
    thread.worker.postMessage(task, task.records ? [task.records.memory] : []);
  }

  private receive(thread: Thread, { failures, parts, hasMore, spare }: Reply): void {
    if (spare) this.spares.push(spare);
    for (const { query, code, message } of failures) {
      this.states[query]?.fail(new MillraceError(code, message));
    }
    const began = performance.now();
    for (const part of parts) this.states[part.query]?.merge(part);
    const now = performance.now();
    thread.mergeMs += now - began;
    thread.hasMore = hasMore;
    if (parts.length > 0 && !hasMore) {
      thread.handOverAt = now + Math.max(REPLAY_UPDATE_MS, thread.mergeMs * REST_PER_MERGE);
      thread.mergeMs = 0;
    }
    thread.pending--;
    this.replied.wake();
  }

  private untilIdle(): Promise<void> {
    return this.until(() => this.threads.every(({ pending }) => pending === 0));
  }

  private async until(condition: () => boolean): Promise<void> {
    while (!this.failure && !condition()) await this.replied.next();
    if (this.failure) throw this.failure;
  }
}
