import { channel } from 'node:diagnostics_channel';

export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

/** The shape of a pino logger. */
export type Logger = Record<LogLevel, (fields: object, message: string) => void>;

interface MetricObserver {
  observe(value: number, attributes?: Record<string, string | number>): void;
}

interface Instrument {
  addCallback(callback: (observer: MetricObserver) => void): void;
  removeCallback(callback: (observer: MetricObserver) => void): void;
}

/** The part of OpenTelemetry's `Meter` that is used. */
export interface Meter {
  createObservableGauge(name: string, options: { unit: string }): Instrument;
  createObservableCounter(name: string, options: { unit: string }): Instrument;
}

export interface ObserveOptions {
  /** Gets every event. Without one, nothing is logged. */
  logger?: Logger;
  /** Reports `stats()` as OpenTelemetry metrics. */
  meter?: Meter;
}

/** `'degraded'` means that an outage is being retried, or a write is overdue. A readiness probe wants `'healthy'`. */
export type Health = 'idle' | 'starting' | 'healthy' | 'degraded' | 'stopped' | 'failed';

export interface Metric<Stats> {
  name: string;
  kind: 'counter' | 'gauge';
  unit: string;
  read(stats: Stats): number;
}

/** What `node:diagnostics_channel` carries on `millrace.<component>`. */
export interface DiagnosticsMessage {
  source: object;
  event: string;
  detail: object;
}

/** Sends a component's events to its listeners, its logger and its diagnostics channel. */
export abstract class Observable<Events extends Record<keyof Events, object>, Stats> {
  readonly #listeners = new Map<keyof Events, Set<(detail: never) => unknown>>();
  readonly #component: string;
  readonly #levels: Record<keyof Events, LogLevel>;
  readonly #options: ObserveOptions;

  constructor(component: string, levels: Record<keyof Events, LogLevel>, options: ObserveOptions) {
    this.#component = `millrace.${component}`;
    this.#levels = levels;
    this.#options = { logger: options.logger, meter: options.meter };
  }

  /** A snapshot, worked out when asked for. */
  abstract stats(): Stats;

  /** Returns a function that removes the listener. A listener's error goes to the logger. */
  on<Name extends keyof Events>(
    event: Name,
    listener: (detail: Events[Name]) => unknown,
  ): () => void {
    const listeners = this.#listeners.get(event) ?? new Set();
    this.#listeners.set(event, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  protected emit<Name extends keyof Events & string>(event: Name, detail: Events[Name]): void {
    const { logger } = this.#options;
    if (logger) {
      // pino prints an error only under `err`.
      const { error: err, ...fields } = detail as { error?: unknown };
      logger[this.#levels[event]](err ? { ...fields, err } : fields, `${this.#component} ${event}`);
    }
    const diagnostics = channel(this.#component);
    if (diagnostics.hasSubscribers) {
      diagnostics.publish({ source: this, event, detail } satisfies DiagnosticsMessage);
    }
    for (const listener of this.#listeners.get(event) ?? []) {
      new Promise((resolve) => resolve(listener(detail as never))).catch((err: unknown) =>
        logger?.error({ err }, `${this.#component} listener for ${event} failed`),
      );
    }
  }

  /** Reports to the meter, if there is one, until the returned function is called. */
  protected reportMetrics(
    metrics: readonly Metric<Stats>[],
    attributes: Record<string, string>,
  ): () => void {
    const { meter } = this.#options;
    if (!meter) return () => undefined;
    const removers = metrics.map((metric) => {
      const create = metric.kind === 'gauge' ? 'createObservableGauge' : 'createObservableCounter';
      const instrument = meter[create](`${this.#component}.${metric.name}`, { unit: metric.unit });
      const callback = (observer: MetricObserver): void =>
        observer.observe(metric.read(this.stats()), attributes);
      instrument.addCallback(callback);
      return () => instrument.removeCallback(callback);
    });
    return () => removers.forEach((remove) => remove());
  }
}
