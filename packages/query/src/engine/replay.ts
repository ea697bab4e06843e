import { abortable, hasCode, recordsBetween, type Reader, type RecordBatch } from '@millrace/core';
import type { TimeRange } from '../language/plan.js';
import { QueryScan } from '../scan/query-scan.js';
import type { QueryState } from '../state/query-state.js';
import { ReplayThreads } from '../threads/replay-threads.js';
import { transportClosed, type EngineContext, type TopicSource } from './context.js';
import type { SharedQuery } from './shared-query.js';
import { TimeSlicer } from './time-slicer.js';

/** All of a topic before `ends`, or the part of it that can hold a time range. */
export interface History extends TopicSource {
  readonly topicId: string;
  readonly ends: readonly number[];
  readonly time: TimeRange;
}

interface Span {
  partition: number;
  next: number;
  end: number;
}

/** Where a replay's records are evaluated. */
export interface Evaluator {
  /** Takes batches of one partition, and resolves when it has room for more. */
  add(batches: readonly RecordBatch[]): Promise<void>;
  /** Resolves once the queries' states hold all that was added. */
  finish(): Promise<void>;
  close(): Promise<void>;
}

/** Only the end of the replay makes it 1. */
const MAX_PROGRESS = 0.999;

/** One read of history for the queries that started together. */
export class Replay {
  private readonly stopping = new AbortController();
  private readonly states: QueryState[];
  private reader: Reader | undefined;
  private evaluator: Evaluator | undefined;

  constructor(
    private readonly history: History,
    private readonly queries: readonly SharedQuery[],
    private readonly context: EngineContext,
  ) {
    this.states = queries.map(({ state }) => state);
  }

  /** Never rejects: a failure ends its queries. */
  async run(): Promise<void> {
    this.context.stats.replays++;
    try {
      await this.read(await abortable(this.findSpans(), this.stopping.signal));
      for (const query of this.queries) query.setProgress(1);
    } catch (error) {
      for (const state of this.states) state.fail(error);
    }
    await this.release();
  }

  stopIfUnwanted(): void {
    if (this.stopping.signal.aborted || !this.states.every(({ isEnded }) => isEnded)) return;
    this.stopping.abort();
    this.context.track(this.release());
  }

  private async release(): Promise<void> {
    await Promise.allSettled([this.reader?.close(), this.evaluator?.close()]);
  }

  private async findSpans(): Promise<Map<number, Span>> {
    const { transport, topic, ends, time } = this.history;
    const partitions = ends.map((_end, partition) => ({ topic, partition }));
    // Kafka gives negative times other meanings.
    const offsetsAt = (time: number): Promise<number[]> =>
      transport.listOffsets(partitions, { timestamp: Math.max(Math.ceil(time), 0) });
    const [starts, stops] = await Promise.all([
      (time.from ?? 0) > 0
        ? offsetsAt(time.from ?? 0)
        : transport.listOffsets(partitions, 'earliest'),
      time.readUntil === undefined ? ends : offsetsAt(time.readUntil),
    ]);
    const spans = new Map<number, Span>();
    ends.forEach((latest, partition) => {
      const next = starts[partition] ?? 0;
      const end = Math.min(latest, stops[partition] ?? latest);
      if (next < end) spans.set(partition, { partition, next, end });
    });
    return spans;
  }

  private async read(spans: Map<number, Span>): Promise<void> {
    this.stopping.signal.throwIfAborted();
    if (spans.size === 0) return;
    const { transport, topic, topicId } = this.history;
    const count = ({ partition, next, end }: Span): number =>
      recordsBetween(transport, { topic, partition }, next, end);
    const countLeft = (): number => [...spans.values()].reduce((sum, span) => sum + count(span), 0);
    const reader = (this.reader = transport.openReader({ onRetry: this.context.onRetry }));
    for (const { partition, next } of spans.values()) {
      reader.seek({ topic, topicId, partition, offset: next });
    }
    // A transport that estimates its records knows little before its first read.
    let firstResults = transport.estimateRecords ? await reader.next() : undefined;
    this.stopping.signal.throwIfAborted();
    const evaluator = await this.startEvaluator(countLeft());

    for (let done = 0, progress = 0; spans.size > 0; firstResults = undefined) {
      const results = firstResults ?? (await reader.next());
      if (results.length === 0) throw transportClosed(this.history);
      for (const result of results) {
        const { partition } = result;
        const span = spans.get(partition);
        if (!span) continue;
        let next: number;
        if (!result.error) {
          next = result.nextOffset;
          await evaluator.add(before(span.end, result.batches));
        } else if (hasCode(result.error, 'RECORDS_DELETED') && result.resumeOffset !== undefined) {
          // Retention overtook us. What it removed is no longer part of the topic's history.
          next = result.resumeOffset;
          reader.seek({ topic, topicId, partition, offset: next });
        } else {
          throw result.error;
        }
        this.stopping.signal.throwIfAborted();
        done += count({ ...span, end: Math.min(next, span.end) });
        span.next = next;
        if (next < span.end) continue;
        spans.delete(partition);
        reader.stop(result);
      }
      progress = Math.max(progress, done / Math.max(done + countLeft(), 1));
      for (const query of this.queries) query.setProgress(Math.min(progress, MAX_PROGRESS));
    }
    await evaluator.finish();
  }

  private async startEvaluator(recordCount: number): Promise<Evaluator> {
    const { context, states } = this;
    if (recordCount >= context.workers.minRecords) {
      const isWatched = (): boolean => this.queries.some((query) => query.isWatched);
      const threads = (this.evaluator = new ReplayThreads(states, isWatched, context));
      if (await threads.start()) return threads;
    }
    return onThisThread(states, context);
  }
}

function before(end: number, batches: readonly RecordBatch[]): RecordBatch[] {
  return batches
    .map((batch) => batch.slice(0, batch.indexFrom(end)))
    .filter(({ length }) => length > 0);
}

function onThisThread(states: readonly QueryState[], { stats }: EngineContext): Evaluator {
  const scan = new QueryScan(states);
  const slicer = new TimeSlicer();
  return {
    async add(batches) {
      for (const batch of batches) {
        await slicer.forEachChunk(batch, (start, end) => scan.add(batch, start, end));
        stats.records += batch.length;
      }
    },
    finish: () => Promise.resolve(),
    close: () => Promise.resolve(),
  };
}
