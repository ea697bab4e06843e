import { addAbortListener } from 'node:events';
import { availableParallelism } from 'node:os';
import { integerOption, MillraceError, Router, type ConnectionOptions } from '@millrace/core';
import { parseQuery } from '../language/parse-query.js';
import type { Conditions, Query, QueryResult, UncheckedQuery } from '../language/query.js';
import { resolveLimits, tooManyQueries, type Limits } from '../limits.js';
import type { EngineContext, EngineStats } from './context.js';
import { Subscription, type QueryUpdate } from './subscription.js';
import { TopicFeed } from './topic-feed.js';

export interface QueryEngineOptions extends ConnectionOptions, Partial<Limits> {
  /** The least time between two updates of a query. Default 20 ms. */
  updateIntervalMs?: number;
  /** The most worker threads at once; 0 for none. Default: one less than the cores, at most 3. */
  workers?: number;
  /** A replay of fewer records stays on the main thread. Default 500,000. */
  workerMinRecords?: number;
  /** For a bundled program: where `@millrace/query/worker` was bundled to. */
  workerFile?: string | URL;
  /** Told of each attempt to read during an outage, which is retried without end. Must not throw. */
  onRetry?: (error: unknown, attempt: number) => void;
}

export interface QueryOptions {
  /** Makes `run` reject with its reason, and `watch` end. */
  signal?: AbortSignal;
  /** Conditions that hold whatever the query says, such as a tenant's. */
  filter?: Conditions;
}

/**
 * Answers queries over a topic's history and its live records. It joins no consumer group.
 * @example
 * const engine = new QueryEngine({ brokers: ['localhost:9092'] });
 * const { count } = await engine.run('orders', { type: 'count', match: { status: 'paid' } });
 * await engine.close();
 */
export class QueryEngine {
  readonly limits: Readonly<Limits>;
  private readonly router: Router;
  private readonly context: EngineContext;
  private readonly feeds = new Map<string, TopicFeed>();
  private readonly subscriptions = new Set<Subscription>();
  private readonly tasks = new Set<Promise<void>>();
  private closing: Promise<void> | undefined;

  constructor(options: QueryEngineOptions) {
    const spareCores = Math.min(availableParallelism() - 1, 3);
    this.router = new Router(options);
    this.limits = resolveLimits(options);
    this.context = {
      limits: this.limits,
      budget: { maxBytes: this.limits.maxStateBytes, usedBytes: 0 },
      workers: {
        count: integerOption('workers', options.workers ?? spareCores, 0),
        minRecords: integerOption('workerMinRecords', options.workerMinRecords ?? 500_000, 0),
        file: options.workerFile,
      },
      updateIntervalMs: integerOption('updateIntervalMs', options.updateIntervalMs ?? 20, 0),
      clock: this.router.clock,
      stats: { queries: 0, replays: 0, records: 0, recordsOnWorkers: 0, workers: 0 },
      onRetry: options.onRetry,
      track: (work) => {
        this.tasks.add(work);
        void work.then(() => this.tasks.delete(work));
      },
    };
  }

  /** One answer, which holds every record that was in the topic when you called. */
  async run<const Asked extends Query | UncheckedQuery>(
    topic: string,
    query: Asked,
    options: QueryOptions = {},
  ): Promise<QueryResult<Asked>> {
    for await (const { result } of this.updates<Asked>(topic, query, options, false)) return result;
    options.signal?.throwIfAborted();
    throw closedError();
  }

  /**
   * The result as it fills from history, and then each time that a new record changes it. A slow
   * loop skips to the latest. It ends when you leave it, abort, or close the engine.
   * @example
   * declare const engine: QueryEngine;
   * for await (const { result, caughtUp } of engine.watch('orders', { type: 'count' })) {
   *   if (caughtUp) console.log(result.count);
   * }
   */
  watch<const Asked extends Query | UncheckedQuery>(
    topic: string,
    query: Asked,
    options: QueryOptions = {},
  ): AsyncGenerator<QueryUpdate<QueryResult<Asked>>, void> {
    return this.updates(topic, query, options, true);
  }

  stats(): EngineStats {
    return { ...this.context.stats, stateBytes: this.context.budget.usedBytes };
  }

  /** Ends all queries, and closes all that it opened. */
  close(): Promise<void> {
    return (this.closing ??= this.shutDown());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private async shutDown(): Promise<void> {
    for (const subscription of this.subscriptions) subscription.close();
    await Promise.all(this.tasks);
    await this.router.close();
  }

  private async *updates<Asked>(
    topic: string,
    query: Asked,
    { signal, filter }: QueryOptions,
    isLive: boolean,
  ): AsyncGenerator<QueryUpdate<QueryResult<Asked>>, void> {
    if (signal?.aborted) return;
    const subscription = this.subscribe(topic, query, filter, isLive);
    const leave = (): void => {
      this.subscriptions.delete(subscription);
      subscription.close();
    };
    const abortListener = signal && addAbortListener(signal, leave);
    try {
      for (let update; (update = await subscription.next());) {
        yield { ...update, result: JSON.parse(update.result) as QueryResult<Asked> };
      }
    } finally {
      abortListener?.[Symbol.dispose]();
      leave();
    }
  }

  private subscribe(name: string, query: unknown, filter: unknown, isLive: boolean): Subscription {
    if (this.closing) throw closedError();
    const plan = parseQuery(query, filter, this.limits.maxResults);
    const route = this.router.route(name);
    const key = route.cluster + route.topic;
    let feed = this.feeds.get(key);
    const known = feed?.find(plan);
    if (!known && this.context.stats.queries >= this.limits.maxQueries) {
      throw tooManyQueries(this.limits.maxQueries);
    }
    if (!feed) {
      this.feeds.set(
        key,
        (feed = new TopicFeed(route, this.context, () => this.feeds.delete(key))),
      );
    }
    const subscription = new Subscription(feed, known ?? feed.open(plan), isLive);
    this.subscriptions.add(subscription);
    return subscription;
  }
}

function closedError(): MillraceError {
  return new MillraceError('CLOSED', 'This query engine is closed. Make a new one.');
}
