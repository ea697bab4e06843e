import type { QueryListener, SharedQuery } from './shared-query.js';
import type { TopicFeed } from './topic-feed.js';
import { Wakeup } from './wakeup.js';

export interface QueryUpdate<Result> {
  /** The whole result, and yours to keep or change. */
  result: Result;
  /** True once the result holds every record that was in the topic when you asked. */
  caughtUp: boolean;
  /** How much of the history has been read, from 0 to 1. */
  progress: number;
  /** How many records in the query's time range were not JSON, tombstones among them. */
  notJson: number;
  /** Once caught up: for each partition, the result holds all that is before this offset. */
  offsets?: number[];
}

/** One caller's view of a shared query. It holds no backlog: a slow caller gets the latest. */
export class Subscription implements QueryListener {
  private readonly wakeup = new Wakeup();
  private hasNews = false;
  private hasReachedEnd = false;
  private isClosed = false;
  private failure: { error: unknown } | undefined;
  private last: QueryUpdate<string> | undefined;

  constructor(
    private readonly feed: TopicFeed,
    private readonly query: SharedQuery,
    readonly isLive: boolean,
  ) {
    query.listeners.add(this);
    feed.readToEnd(isLive).then(
      () => {
        this.hasReachedEnd = true;
        if (query.isReplayed) this.onChange();
      },
      (error: unknown) => this.onFailure(error),
    );
  }

  onChange(): void {
    this.hasNews = true;
    this.wakeup.wake();
  }

  onFailure(error: unknown): void {
    this.failure ??= { error };
    this.query.leave(this);
    this.wakeup.wake();
  }

  /** Waits for a change, with the result as JSON. Undefined once closed. */
  async next(): Promise<QueryUpdate<string> | undefined> {
    for (;;) {
      if (this.hasNews && this.wantsResult) await this.query.prepare();
      if (this.isClosed) return undefined;
      if (this.failure) throw this.failure.error;
      const update = this.hasNews ? this.news() : undefined;
      if (update) return (this.last = update);
      await this.wakeup.next();
    }
  }

  close(): void {
    this.isClosed = true;
    this.query.leave(this);
    this.wakeup.wake();
  }

  private get wantsResult(): boolean {
    return this.query.isReplayed ? this.hasReachedEnd : this.isLive;
  }

  private news(): QueryUpdate<string> | undefined {
    const { query, last } = this;
    this.hasNews = false;
    if (!this.wantsResult) return undefined;
    const { progress, isReplayed: caughtUp } = query;
    const { notJson } = query.state;
    const result = query.render();
    if (last?.result === result && last.progress === progress && last.notJson === notJson) {
      return undefined;
    }
    if (!caughtUp) return { result, caughtUp, progress, notJson };
    return { result, caughtUp, progress, notJson, offsets: [...this.feed.positions] };
  }
}
