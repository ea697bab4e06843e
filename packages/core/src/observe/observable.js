import { channel } from 'node:diagnostics_channel';
/** Sends a component's events to its listeners, its logger and its diagnostics channel. */
export class Observable {
  #listeners = new Map();
  #component;
  #levels;
  #options;
  constructor(component, levels, options) {
    this.#component = `millrace.${component}`;
    this.#levels = levels;
    this.#options = { logger: options.logger, meter: options.meter };
  }
  /** Returns a function that removes the listener. A listener's error goes to the logger. */
  on(event, listener) {
    const listeners = this.#listeners.get(event) ?? new Set();
    this.#listeners.set(event, listeners.add(listener));
    return () => void listeners.delete(listener);
  }
  emit(event, detail) {
    const { logger } = this.#options;
    if (logger) {
      // pino prints an error only under `err`.
      const { error: err, ...fields } = detail;
      logger[this.#levels[event]](err ? { ...fields, err } : fields, `${this.#component} ${event}`);
    }
    const diagnostics = channel(this.#component);
    if (diagnostics.hasSubscribers) {
      diagnostics.publish({ source: this, event, detail });
    }
    for (const listener of this.#listeners.get(event) ?? []) {
      new Promise((resolve) => resolve(listener(detail))).catch((err) =>
        logger?.error({ err }, `${this.#component} listener for ${event} failed`),
      );
    }
  }
  /** Reports to the meter, if there is one, until the returned function is called. */
  reportMetrics(metrics, attributes) {
    const { meter } = this.#options;
    if (!meter) return () => undefined;
    const removers = metrics.map((metric) => {
      const create = metric.kind === 'gauge' ? 'createObservableGauge' : 'createObservableCounter';
      const instrument = meter[create](`${this.#component}.${metric.name}`, { unit: metric.unit });
      const callback = (observer) => observer.observe(metric.read(this.stats()), attributes);
      instrument.addCallback(callback);
      return () => instrument.removeCallback(callback);
    });
    return () => removers.forEach((remove) => remove());
  }
}
