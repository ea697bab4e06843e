import { setImmediate } from 'node:timers/promises';
import { isRetriable, MillraceError, sleep } from '@millrace/core';
import type { Clock, RecordBatch, Segment, WriteContext } from '@millrace/core';
import { sharedSignal, type Task } from '../in-flight.js';
import { reasonOf } from '../mapping/bad-record.js';
import type { RecordMapper, Row } from '../mapping/row.js';
import { rejectOnce, type Reject } from '../rejects.js';
import { insertBit, type StoredBit } from './messages.js';
import type { MetricCatalog } from './metric-catalog.js';
import type { Metric } from './metric.js';
import type { NsdbClient } from './nsdb-client.js';
import { checkRetention, isPassingFailure, isTypeMismatch } from './server-rules.js';

/** Counts of bits since the sink was made. */
export interface NsdbStats {
  /** Acknowledged by the server. */
  stored: number;
  /** Sent again after a passing failure. */
  retried: number;
  /** Under `at_most_once`: failed for a passing cause, and given up. */
  dropped: number;
}

/** What the writes of one sink share. */
export interface WriteSetup {
  client: NsdbClient;
  catalog: MetricCatalog;
  clock: Clock;
  atMostOnce: boolean;
  attempts: number;
  retryIntervalMs: number;
  stats: NsdbStats;
}

interface PreparedBit {
  bit: StoredBit;
  metric: Metric;
  hasNewFields: boolean;
}

/** Where a bit comes from: its record, and its place among that record's bits. */
interface Origin {
  batch: RecordBatch;
  index: number;
  place: number;
}

/** Records that make no call give the event loop no turn, so it gets one after this many. */
const RECORDS_PER_TURN = 500;

/** One attempt at a segment. */
export class SegmentWrite {
  private readonly reject: Reject;
  private readonly signal: AbortSignal;

  /** `settled` holds the bits that earlier attempts got through, and gains those of this one. */
  constructor(
    private readonly setup: WriteSetup,
    private readonly mapper: RecordMapper,
    private readonly segment: Segment,
    context: WriteContext,
    private readonly settled: Set<string>,
  ) {
    this.reject = rejectOnce(context);
    this.signal = sharedSignal(context.signal);
  }

  async *tasks(): AsyncGenerator<Task> {
    let count = 0;
    for (const batch of this.segment.batches) {
      for (let index = 0; index < batch.length; index++) {
        if (++count % RECORDS_PER_TURN === 0) await setImmediate();
        for (const [place, prepared] of (await this.prepare(batch, index)).entries()) {
          const key = `${batch.offsetAt(index)}:${place}`;
          if (this.settled.has(key)) continue;
          yield () =>
            prepared.metric.inTurn(prepared.hasNewFields, async () => {
              if (await this.store(prepared, { batch, index, place })) this.settled.add(key);
            });
        }
      }
    }
  }

  /** All of the record's bits or, once it is rejected, none. */
  private async prepare(batch: RecordBatch, index: number): Promise<PreparedBit[]> {
    const { catalog, clock } = this.setup;
    try {
      const metrics = await Promise.all(
        this.rowsOf(batch, index).map(async (row) => catalog.get(row)),
      );
      // Other partitions have used the mapper during the wait.
      const bits = this.rowsOf(batch, index).map((row, place) => {
        const metric = metrics[place] as Metric;
        checkRetention(row.timestamp, metric.retentionMs, clock.now());
        return { metric, bit: metric.bitOf(row) };
      });
      return bits.map(({ metric, bit }) => ({ metric, bit, hasNewFields: metric.adopt(bit) }));
    } catch (error) {
      this.reject(batch, index, reasonOf(error));
      return [];
    }
  }

  private rowsOf(batch: RecordBatch, index: number): Row[] {
    const count = this.mapper.map(batch, index, this.segment.cutAt);
    return this.mapper.rows.slice(0, count);
  }

  /** False if the record was rejected. */
  private async store(prepared: PreparedBit, origin: Origin, isRetyped = false): Promise<boolean> {
    const { batch, index, place } = origin;
    const refusal = await this.sendWithRetries(prepared.bit);
    if (refusal === undefined) return true;
    if (isTypeMismatch(refusal) && !isRetyped) {
      // Another writer fixed a field's type after we had asked for it.
      await this.setup.catalog.refresh(prepared.bit, prepared.metric);
      const retyped = (await this.prepare(batch, index))[place];
      return retyped !== undefined && this.store(retyped, origin, true);
    }
    this.reject(batch, index, `NSDb refused the bit: ${refusal.slice(0, 200)}`);
    return false;
  }

  /** Resolves with the server's words if it refuses the bit for good. */
  private async sendWithRetries(bit: StoredBit): Promise<string | undefined> {
    const { client, clock, atMostOnce, attempts, retryIntervalMs, stats } = this.setup;
    for (let attempt = 1; ; attempt++) {
      this.signal.throwIfAborted();
      try {
        const { succeeded, error } = await client.call(insertBit, bit);
        if (succeeded) stats.stored++;
        else if (!isPassingFailure(error)) return error;
        else
          throw new MillraceError('NSDB_UNAVAILABLE', `NSDb could not take a bit: ${error}`, {
            retriable: true,
          });
        return undefined;
      } catch (error) {
        if (!isRetriable(error) || (!atMostOnce && attempt >= attempts)) throw error;
      }
      if (atMostOnce) {
        stats.dropped++;
        return undefined;
      }
      await sleep(clock, retryIntervalMs, this.signal);
      stats.retried++;
    }
  }
}
