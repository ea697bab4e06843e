import type { QueryEngine } from '../engine/query-engine.js';
import { parseQuery } from '../language/parse-query.js';
import type { Conditions, Query } from '../language/query.js';
import { tooManyQueries } from '../limits.js';
import { Channel } from './channel.js';
import type { ErrorReply } from './http-errors.js';
import type { Asked } from './query-id.js';

/** The queries that a server is watching. */
export class Channels {
  private readonly open = new Map<string, Channel>();

  constructor(
    private readonly engine: QueryEngine,
    private readonly explain: (error: unknown) => ErrorReply,
  ) {}

  /** Throws if the query is malformed or one too many. Gives what finds or starts its channel. */
  prepare({ topic, query }: Asked, filter: Conditions | undefined): () => Channel {
    const { engine, open } = this;
    const isFiltered = filter !== undefined;
    const plan = parseQuery(query, filter, engine.limits.maxResults);
    const key = JSON.stringify([topic, isFiltered, plan]);
    if (!open.has(key) && open.size >= engine.limits.maxQueries) {
      throw tooManyQueries(engine.limits.maxQueries);
    }
    return () => {
      const channel =
        open.get(key) ??
        new Channel({
          watch: (signal) => engine.watch(topic, query as Query, { signal, filter }),
          isFiltered,
          explain: this.explain,
          onEnd: () => open.delete(key),
        });
      open.set(key, channel);
      return channel;
    };
  }

  async close(): Promise<void> {
    const channels = [...this.open.values()];
    for (const channel of channels) channel.stop();
    await Promise.all(channels.map(({ ended }) => ended));
  }
}
