import { MillraceError } from '../errors.js';
import { Observable, type Health } from '../observe/observable.js';
import { Router } from '../routing/router.js';
import {
  EVENT_LEVELS,
  PIPELINE_METRICS,
  type PipelineEvents,
  type PipelineStats,
} from './events.js';
import { Monitor } from './monitor.js';
import { expect, settingsOf, type PipelineOptions, type Settings } from './options.js';
import { PipelineRun } from './pipeline-run.js';

export interface RunOptions {
  /** On abort: flush, commit and leave. Past `shutdownTimeoutMs`, just leave. */
  signal?: AbortSignal;
  /** Stops in the same way, once the whole group has stored up to the end offsets seen at the start. */
  until?: 'caught-up';
}

/**
 * Moves topics into a sink, one segment at a time. Each segment is committed to Kafka before the
 * sink sees it, so after a crash or a rebalance the very same segment is offered again.
 * @example
 * declare const sink: Sink;
 * const pipeline = new Pipeline({ brokers: ['localhost:9092'], topics: ['orders'], groupId: 'copy', sink });
 * await pipeline.run({ until: 'caught-up' });
 */
export class Pipeline extends Observable<PipelineEvents, PipelineStats> implements AsyncDisposable {
  readonly #settings: Settings;
  readonly #monitor: Monitor;
  #run: PipelineRun | undefined;
  #running: Promise<void> | undefined;

  constructor(options: PipelineOptions) {
    super('pipeline', EVENT_LEVELS, options);
    this.#settings = settingsOf(options);
    const { clock } = new Router(options);
    this.#monitor = new Monitor(clock, (event, detail) => this.emit(event, detail));
  }

  /** Resolves once stopped, with nothing left open. It may then be called again. */
  async run({ signal, until }: RunOptions = {}): Promise<void> {
    expect([undefined, 'caught-up'].includes(until), "until must be 'caught-up' or left out");
    if (this.#running) {
      throw new MillraceError(
        'ALREADY_RUNNING',
        'This pipeline is already running. For more members of the group, make more pipelines.',
      );
    }
    const run = (this.#run = new PipelineRun(this.#settings, this.#monitor));
    const stop = (): void => run.stop();
    const stopMetrics = this.reportMetrics(PIPELINE_METRICS, { group: this.#settings.groupId });
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    try {
      await (this.#running = run.execute(until !== undefined));
    } finally {
      this.#running = undefined;
      signal?.removeEventListener('abort', stop);
      stopMetrics();
    }
  }

  /** Stops the run as an abort would, and waits for it. The run's error stays with `run`. */
  async close(): Promise<void> {
    this.#run?.stop();
    await this.#running?.catch(() => undefined);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  stats(): PipelineStats {
    const { records, bytes, segments, retries, rebalances, rejects } = this.#monitor;
    const clusters = this.#run?.clusters ?? [];
    const partitions = clusters.flatMap((cluster) => cluster.stats());
    return {
      health: this.#health(),
      records: records.total,
      bytes: bytes.total,
      segments,
      recordsPerSecond: records.perSecond,
      bytesPerSecond: bytes.perSecond,
      lagRecords: partitions.reduce((sum, { lagRecords }) => sum + lagRecords, 0),
      lagSeconds: partitions.reduce((worst, { lagSeconds }) => Math.max(worst, lagSeconds), 0),
      bufferedBytes: clusters.reduce((sum, cluster) => sum + cluster.bufferedBytes, 0),
      retries,
      rebalances,
      rejects: Object.fromEntries(rejects),
      partitions,
    };
  }

  #health(): Health {
    const run = this.#run;
    if (!run) return 'idle';
    if (run.stopped) return run.failed ? 'failed' : 'stopped';
    if (this.#monitor.degraded) return 'degraded';
    return run.clusters.every((cluster) => cluster.joined) ? 'healthy' : 'starting';
  }
}
