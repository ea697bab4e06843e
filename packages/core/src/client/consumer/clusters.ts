import { isRetriable, MillraceError } from '../../errors.js';
import type { TopicPartition } from '../../records/message.js';
import type { Route, Router } from '../../routing/router.js';
import { routeTopic } from '../client-errors.js';
import { groupBy } from '../../group-by.js';
import { ClusterConsumer, type Interest } from './cluster-consumer.js';
import type { ConsumerContext } from './consumer-context.js';
import type { RebalanceListener } from './consumer-options.js';
import { UNKNOWN, type Cursor } from './cursor.js';
import type { PartitionSelector } from './pauses.js';

/** A name or URI, a pattern for plain names, or a pattern for one cluster's topics. */
export type TopicSelector = string | RegExp | { cluster: string; pattern: RegExp };

interface Wish {
  route: Route;
  name?: string;
  pattern?: RegExp;
  partition?: number;
}

/** The clusters that a consumer reads, each at its own pace. */
export class Clusters {
  private readonly context: ConsumerContext;
  private readonly router: Router;
  private readonly consumers = new Map<string, ClusterConsumer>();
  /** Those being left. Their listeners may still commit. */
  private readonly leaving = new Map<ClusterConsumer, Promise<void>>();
  private mode: 'subscribe' | 'assign' | undefined;

  constructor(context: ConsumerContext, router: Router) {
    this.context = context;
    this.router = router;
  }

  get all(): ClusterConsumer[] {
    return [...this.consumers.values(), ...this.leaving.keys()];
  }

  get cursors(): Cursor[] {
    return this.all.flatMap(({ feed }) => [...feed.cursors.values()]);
  }

  get isEmpty(): boolean {
    return this.consumers.size === 0;
  }

  subscribe(selectors: readonly TopicSelector[], listener: RebalanceListener): Promise<void> {
    const wishes = selectors.map((selector): Wish => {
      if (typeof selector === 'string')
        return { route: routeTopic(this.router, selector), name: selector };
      if (selector instanceof RegExp) return { route: this.router.route(''), pattern: selector };
      if (selector.pattern instanceof RegExp) {
        return { route: this.router.route(selector.cluster), pattern: selector.pattern };
      }
      const problem = 'Subscribe to names, URIs, regular expressions or { cluster, pattern }.';
      throw new MillraceError('INVALID_TOPIC', problem);
    });
    return this.replace('subscribe', wishes, () => ({ listener }));
  }

  assign(partitions: readonly TopicPartition[]): Promise<void> {
    const wishes = partitions.map(({ topic: name, partition }) => ({
      route: routeTopic(this.router, name),
      name,
      partition,
    }));
    return this.replace('assign', wishes, (own) => ({
      partitions: own.map(({ route, partition = NaN }) => ({ topic: route.topic, partition })),
    }));
  }

  /** Leaves every cluster. */
  async clear(): Promise<void> {
    for (const cluster of this.consumers.keys()) this.drop(cluster);
    this.mode = undefined;
    await Promise.all(this.leaving.values());
  }

  /** Waits for the first assignment in the clusters of these topics, or in all. */
  async assigned(selectors?: readonly PartitionSelector[]): Promise<void> {
    const consumers = selectors?.flatMap(({ topic }) => this.of(topic) ?? []) ?? this.all;
    for (const consumer of consumers) await consumer.assigned.promise;
  }

  /** The owned partitions among these, or all. Throws for a numbered one that is not owned. */
  select(selectors?: readonly PartitionSelector[]): Cursor[] {
    const selected = selectors?.flatMap(({ topic: name, partition }) => {
      if (partition !== undefined) return this.require({ topic: name, partition });
      const { topic } = routeTopic(this.router, name);
      return [...(this.of(name)?.feed.cursors.values() ?? [])].filter(
        (each) => each.topic === topic,
      );
    });
    return selected ? [...new Set(selected)] : this.cursors;
  }

  find({ topic: name, partition }: TopicPartition): Cursor | undefined {
    return this.of(name)?.feed.find({ topic: routeTopic(this.router, name).topic, partition });
  }

  require(named: TopicPartition): Cursor {
    const cursor = this.find(named);
    if (cursor) return cursor;
    throw new MillraceError(
      'NOT_ASSIGNED',
      `This consumer does not own ${named.topic} partition ${named.partition}. ` +
        'See assignment(), or act in the onAssigned listener.',
    );
  }

  of(name: string): ClusterConsumer | undefined {
    const { cluster } = routeTopic(this.router, name);
    return (
      this.consumers.get(cluster) ?? this.all.find(({ feed }) => feed.route.cluster === cluster)
    );
  }

  /**
   * Stops and starts partitions to match the pauses. What was fetched of a paused one would be in
   * the way of the others, so it is kept only while all are paused, as for back-pressure.
   */
  followPauses(): void {
    const { inbox } = this.context;
    const isPaused = (cursor: Cursor): boolean => cursor.feed.isPaused(cursor);
    inbox.setHeld(this.cursors.every(isPaused) && !inbox.queued.some(({ error }) => error));
    if (inbox.isHeld) return;
    for (const { feed } of this.all) {
      const cursors = [...feed.cursors.values()];
      feed.restart(cursors.filter((each) => isPaused(each) !== (each.fetched === UNKNOWN)));
    }
  }

  /** Runs the work for each cluster's share of the items, side by side. */
  async each<Item, Result>(
    items: readonly Item[],
    cursorOf: (item: Item) => Cursor,
    work: (consumer: ClusterConsumer, items: Item[]) => Promise<Result>,
  ): Promise<Result[]> {
    const shares = groupBy(items, (item) => cursorOf(item).feed);
    const working = this.all.flatMap((consumer) => {
      const share = shares.get(consumer.feed);
      return share ? [work(consumer, share)] : [];
    });
    return Promise.all(working);
  }

  /** Resolves once one cluster has answered. The others go on trying, and fail only the loop. */
  private async replace(
    mode: 'subscribe' | 'assign',
    wishes: readonly Wish[],
    extra: (own: Wish[]) => Partial<Interest>,
  ): Promise<void> {
    if (wishes.length === 0) return this.clear();
    if ((this.mode ??= mode) !== mode) {
      const problem = 'A consumer either subscribes or assigns. Call unsubscribe() to change over.';
      throw new MillraceError('SUBSCRIBED_AND_ASSIGNED', problem);
    }
    const shares = groupBy(wishes, ({ route }) => route.cluster);
    for (const cluster of this.consumers.keys()) if (!shares.has(cluster)) this.drop(cluster);
    const attempts = [...shares].map(([cluster, own]) => {
      const route = own[0]?.route as Route;
      const consumer = this.consumers.get(cluster) ?? new ClusterConsumer(this.context, route);
      this.consumers.set(cluster, consumer);
      consumer.want({
        names: new Map(own.flatMap(({ route, name }) => (name ? [[route.topic, name]] : []))),
        patterns: own.flatMap(({ pattern }) => pattern ?? []),
        ...extra(own),
      });
      return { consumer, attempt: consumer.apply() };
    });
    try {
      await firstAnswer(attempts.map(({ attempt }) => attempt));
    } catch (error) {
      await this.clear();
      throw error;
    }
    for (const { consumer, attempt } of attempts) {
      attempt
        .catch(() => consumer.feed.persist(() => consumer.apply()))
        .catch((error: unknown) => {
          consumer.feed.fail(error);
          consumer.assigned.resolve();
        });
    }
  }

  private drop(cluster: string): void {
    const consumer = this.consumers.get(cluster);
    if (!consumer) return;
    this.consumers.delete(cluster);
    // It starts on a later tick, so that its listener finds it in `leaving`.
    const left = Promise.resolve().then(() => consumer.close());
    this.leaving.set(
      consumer,
      left.finally(() => this.leaving.delete(consumer)),
    );
  }
}

/** Rejects at the first error that is no outage, or once every cluster has failed. */
function firstAnswer(attempts: readonly Promise<void>[]): Promise<void> {
  let failures = 0;
  const decisive = attempts.map((attempt) =>
    attempt.catch((error: unknown) => {
      if (!isRetriable(error) || ++failures === attempts.length) throw error;
      return new Promise<void>(() => undefined);
    }),
  );
  return Promise.race(decisive);
}
