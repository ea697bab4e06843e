import { setImmediate } from 'node:timers/promises';
import { abortable, isRetriable, MillraceError, type TopicPartition } from '@millrace/core';
import type { Plan } from '../language/plan.js';
import type { EngineContext, TopicSource } from './context.js';
import { LiveRead } from './live-read.js';
import { Replay } from './replay.js';
import { SharedQuery } from './shared-query.js';

/** Queries that arrive within this time of the first share its replay. */
const GATHER_MS = 10;
/** More queries wait, and then share one. */
const MAX_REPLAYS = 3;
const NEW_PARTITIONS_CHECK_MS = 30_000;

/**
 * All the queries on one topic. A new one joins the live read where that stands, and a replay
 * gives it what came before, so it sees each record once. It ends with its last query.
 */
export class TopicFeed {
  private readonly queries = new Map<string, SharedQuery>();
  private readonly replays = new Set<Replay>();
  private readonly closing = new AbortController();
  private waiting: SharedQuery[] = [];
  private gathering: NodeJS.Timeout | undefined;
  private cancelCheck: (() => void) | undefined;
  private live: LiveRead | undefined;
  private topicId = '';
  private lastLookup: Promise<unknown> = Promise.resolve();
  private nextLookup: Promise<number[]> | undefined;

  constructor(
    private readonly source: TopicSource,
    private readonly context: EngineContext,
    private readonly onEnd: () => void,
  ) {}

  get positions(): readonly number[] {
    return this.live?.positions ?? [];
  }

  find(plan: Plan): SharedQuery | undefined {
    return this.queries.get(JSON.stringify(plan));
  }

  open(plan: Plan): SharedQuery {
    const key = JSON.stringify(plan);
    const query: SharedQuery = new SharedQuery(plan, this.context, () => this.remove(key, query));
    this.queries.set(key, query);
    this.context.stats.queries++;
    this.waiting.push(query);
    this.gathering ??= setTimeout(() => {
      this.gathering = undefined;
      this.startReplays();
    }, GATHER_MS);
    return query;
  }

  /** Resolves once the live read has passed all that is in the topic now. */
  async readToEnd(andBeyond: boolean): Promise<void> {
    const ends = await this.lookUpEnds();
    const isBehind = (): boolean => ends.some((end, i) => end > (this.positions[i] ?? 0));
    if (andBeyond || isBehind()) this.live?.start();
    while (isBehind()) {
      this.closing.signal.throwIfAborted();
      await this.live?.moved.next();
    }
  }

  private remove(key: string, query: SharedQuery): void {
    this.queries.delete(key);
    this.context.stats.queries--;
    this.waiting = this.waiting.filter((other) => other !== query);
    this.live?.remove(query.state);
    for (const replay of this.replays) replay.stopIfUnwanted();
    if (this.queries.size > 0) return;
    this.closing.abort();
    clearTimeout(this.gathering);
    this.cancelCheck?.();
    if (this.live) this.context.track(this.live.close().catch(() => undefined));
    this.onEnd();
  }

  private failAll(error: unknown): void {
    for (const query of [...this.queries.values()]) query.state.fail(error);
  }

  private startReplays(): void {
    const { live } = this;
    while (live && !this.gathering && this.waiting[0] && this.replays.size < MAX_REPLAYS) {
      const { time } = this.waiting[0].plan;
      const readsAlike = ({ plan }: SharedQuery): boolean =>
        plan.time.from === time.from && plan.time.readUntil === time.readUntil;
      const queries = this.waiting.filter(readsAlike);
      this.waiting = this.waiting.filter((query) => !readsAlike(query));
      for (const { state } of queries) live.add(state);

      const history = { ...this.source, topicId: this.topicId, ends: [...live.positions], time };
      const replay = new Replay(history, queries, this.context);
      this.replays.add(replay);
      this.context.track(
        replay.run().then(() => {
          this.replays.delete(replay);
          this.startReplays();
        }),
      );
    }
  }

  /** Callers share a request that has yet to be sent, as one on its way may be too old for them. */
  private lookUpEnds(): Promise<number[]> {
    if (this.nextLookup) return this.nextLookup;
    const lookup = this.lastLookup.then(async () => {
      await setImmediate();
      this.nextLookup = undefined;
      this.closing.signal.throwIfAborted();
      return abortable(this.askEnds(), this.closing.signal);
    });
    this.lastLookup = lookup.catch(() => undefined);
    return (this.nextLookup = lookup);
  }

  private async askEnds(): Promise<number[]> {
    const { transport, topic } = this.source;
    const { topicId, partitionCount } = await transport.describeTopic(topic);
    if (this.live && topicId !== this.topicId) {
      const message = `${topic} was deleted and created again. Ask the query again.`;
      this.failAll(new MillraceError('TOPIC_RECREATED', message));
    }
    const partitions = Array.from({ length: partitionCount }, (_, partition): TopicPartition => ({
      topic,
      partition,
    }));
    const ends = await transport.listOffsets(partitions, 'latest');
    const added = partitions.slice(this.positions.length);
    // A partition that appears later is in no replay, so the live read takes all of it.
    const starts = !this.live
      ? ends
      : added.length > 0
        ? await transport.listOffsets(added, 'earliest')
        : [];
    this.closing.signal.throwIfAborted();

    this.topicId = topicId;
    this.live ??= new LiveRead(this.source, topicId, this.context, (error) => this.failAll(error));
    for (const offset of starts) this.live.addPartition(offset);
    this.startReplays();
    this.checkForPartitionsLater();
    return ends;
  }

  private checkForPartitionsLater(): void {
    this.cancelCheck?.();
    this.cancelCheck = this.context.clock.schedule(NEW_PARTITIONS_CHECK_MS, () => {
      this.lookUpEnds().catch((error: unknown) => {
        if (this.closing.signal.aborted) return;
        if (isRetriable(error)) this.checkForPartitionsLater();
        else this.failAll(error);
      });
    });
  }
}
