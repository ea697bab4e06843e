import { abortable, backoffMs, sleep, type Clock } from '../clock.js';
import { isRetriable, MillraceError } from '../errors.js';
import { Throughput } from '../observe/throughput.js';
import type { RetryListener } from '../transport/transport.js';
import type { PipelineEvents, RetriedOperation } from './events.js';

/** A transport says when it retries but not when it recovers, so silence has to say that. */
const DEGRADED_FOR_MS = 5000;
/** A sink that hangs throws nothing, so its silence has to say that too. */
const WRITE_OVERDUE_MS = 30_000;
/** Further reasons are counted as 'other'. */
const MAX_REJECT_REASONS = 100;
/** For an error that does not say whether it will pass. */
const UNKNOWN_ERROR_ATTEMPTS = 5;

export type Emit = <Name extends keyof PipelineEvents>(
  event: Name,
  detail: PipelineEvents[Name],
) => void;

export interface RetryPolicy {
  operation: RetriedOperation;
  signal: AbortSignal;
  isOutage?: (error: unknown) => boolean | undefined;
  /** For errors that are neither outages nor known to be permanent. */
  unknownAttempts?: number;
}

/** Retries, counts and reports on behalf of all the parts of a pipeline. */
export class Monitor {
  readonly clock: Clock;
  readonly emit: Emit;
  readonly records: Throughput;
  readonly bytes: Throughput;
  readonly rejects = new Map<string, number>();
  segments = 0;
  retries = 0;
  rebalances = 0;
  private retrying = 0;
  private transportRetriedAt = -Infinity;
  /** Oldest first. */
  private readonly writes = new Set<{ startedAt: number }>();

  constructor(clock: Clock, emit: Emit) {
    this.clock = clock;
    this.emit = emit;
    this.records = new Throughput(clock);
    this.bytes = new Throughput(clock);
  }

  get degraded(): boolean {
    const now = this.clock.now();
    const [oldestWrite] = this.writes;
    const isOverdue = now - (oldestWrite?.startedAt ?? now) >= WRITE_OVERDUE_MS;
    return isOverdue || this.retrying > 0 || now - this.transportRetriedAt < DEGRADED_FOR_MS;
  }

  /** Watches an attempt at a write, until it ends or is no longer wanted. */
  async watch(signal: AbortSignal, attempt: Promise<void>): Promise<void> {
    const write = { startedAt: this.clock.now() };
    this.writes.add(write);
    try {
      await abortable(attempt, signal);
    } finally {
      this.writes.delete(write);
    }
  }

  written(detail: PipelineEvents['written']): void {
    this.segments++;
    this.records.add(detail.records);
    this.bytes.add(detail.bytes);
    this.emit('written', detail);
  }

  rejected(detail: PipelineEvents['rejected']): void {
    const fits = this.rejects.has(detail.reason) || this.rejects.size < MAX_REJECT_REASONS;
    const reason = fits ? detail.reason : 'other';
    this.rejects.set(reason, (this.rejects.get(reason) ?? 0) + detail.count);
    this.emit('rejected', detail);
  }

  /** For the parts that retry by themselves. */
  retryListener(operation: RetriedOperation): RetryListener {
    return (error, attempt) => {
      this.transportRetriedAt = this.clock.now();
      this.retried({ operation, attempt, error });
    };
  }

  /** Retries outages until the signal aborts, and unknown errors a few times. */
  async retry<T>(policy: RetryPolicy, work: (attempt: number) => T | Promise<T>): Promise<T> {
    const { operation, signal, isOutage, unknownAttempts = UNKNOWN_ERROR_ATTEMPTS } = policy;
    let failures = 0;
    try {
      for (let unknown = 0; ;) {
        try {
          return await work(failures + 1);
        } catch (error) {
          signal.throwIfAborted();
          if (error instanceof MillraceError && !error.retriable) throw error;
          if (!isRetriable(error) && !isOutage?.(error) && ++unknown >= unknownAttempts)
            throw error;
          if (failures++ === 0) this.retrying++;
          this.retried({ operation, attempt: failures, error });
        }
        await sleep(this.clock, backoffMs(this.clock, failures), signal);
      }
    } finally {
      if (failures > 0) this.retrying--;
    }
  }

  private retried(detail: PipelineEvents['retry']): void {
    this.retries++;
    this.emit('retry', detail);
  }
}
