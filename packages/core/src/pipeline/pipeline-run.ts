import { abortable } from '../clock.js';
import { isRetriable } from '../errors.js';
import { Router } from '../routing/router.js';
import { sharedController, withDeadline } from '../signals.js';
import { ClusterRun } from './cluster-run.js';
import { clustersOf, sinksOf } from './cluster.js';
import type { Monitor } from './monitor.js';
import type { Settings } from './options.js';
import type { Sink } from './sink.js';

/** What closing the sinks may take, even where the flush has used up the shutdown timeout. */
const MIN_CLOSE_MS = 1000;

/** One call of `Pipeline.run`, from opening the sinks to closing them. */
export class PipelineRun {
  readonly clusters: ClusterRun[] = [];
  private readonly settings: Settings;
  private readonly monitor: Monitor;
  private readonly stopping = sharedController();
  private readonly opened: Sink[] = [];
  private failure: { error: unknown } | undefined;

  constructor(settings: Settings, monitor: Monitor) {
    this.settings = settings;
    this.monitor = monitor;
  }

  get stopped(): boolean {
    return this.stopping.signal.aborted;
  }

  get failed(): boolean {
    return this.failure !== undefined;
  }

  stop(): void {
    this.stopping.abort();
  }

  async execute(untilCaughtUp: boolean): Promise<void> {
    const { clock } = this.monitor;
    const router = new Router(this.settings);
    try {
      await abortable(this.work(router, untilCaughtUp), this.stopping.signal);
    } catch (error) {
      if (!this.stopped) this.fail(error);
    }
    this.stop();
    const deadline = clock.now() + this.settings.shutdownTimeoutMs;
    await this.settle(this.clusters.map((cluster) => cluster.stop()));
    await withDeadline(clock, Math.max(deadline - clock.now(), MIN_CLOSE_MS), (timeout) => {
      const closing = this.settle(this.opened.map(async (sink) => sink.close?.()));
      return abortable(closing, timeout).catch(() => undefined);
    });
    await this.settle([router.close()]);
    if (this.failure) throw this.failure.error;
  }

  private async work(router: Router, untilCaughtUp: boolean): Promise<void> {
    const { settings, monitor } = this;
    const { signal } = this.stopping;
    signal.throwIfAborted();
    const clusters = clustersOf(settings, router);
    // Each has its own share, so that one that is down cannot hold the others' memory.
    const budgetBytes = settings.maxBufferedBytes / clusters.length;
    const onError = (error: unknown): void => this.fail(error);
    const shared = { settings, monitor, budgetBytes, untilCaughtUp, stopping: signal, onError };
    for (const cluster of clusters) this.clusters.push(new ClusterRun({ ...shared, cluster }));

    const opening = Promise.all(
      [...sinksOf(clusters, settings.deadLetter)].map(async ([sink, topics]) => {
        this.opened.push(sink);
        await sink.open?.({ topics, signal });
      }),
    );
    let unreachable = 0;
    const working = this.clusters.map(async (cluster) => {
      await cluster.connect().catch((error: unknown) => {
        // If no cluster answers, the address is more likely wrong than down.
        if (!isRetriable(error) || ++unreachable === clusters.length) throw error;
        return monitor.retry({ operation: 'connect', signal }, () => cluster.connect());
      });
      await opening;
      await cluster.work();
    });
    await Promise.all([opening, ...working]);
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.stop();
  }

  private async settle(steps: readonly Promise<void>[]): Promise<void> {
    await Promise.all(steps.map((step) => step.catch((error: unknown) => this.fail(error))));
  }
}
