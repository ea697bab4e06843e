import { partitionKey, type TopicPartition } from '../../records/message.js';
import type { OffsetQuery } from '../../transport/transport.js';
import { partitionsOf } from '../partitions.js';
import { UNKNOWN, type Cursor } from './cursor.js';
import type { Feed } from './feed.js';

interface Place {
  offset: number;
  leaderEpoch?: number;
  /** It is the commit, or the log's start: retention may pass that, which would look like a loss. */
  needsNoCommit?: boolean;
  atLogStart?: boolean;
}

/** Decides where one cluster's partitions start, and moves them on a seek. */
export class Locator {
  private readonly feed: Feed;
  /** For `from: 'latest'`: the ends as they were at the subscription. */
  private readonly pinnedEnds = new Map<string, number>();
  private readonly pinnedTopics = new Set<string>();

  constructor(feed: Feed) {
    this.feed = feed;
  }

  /**
   * Checks that the topics exist. It also fixes what 'latest' means, so that nothing is missed that
   * is written while the group forms, or to a partition that is added later.
   */
  async prepare(topics: readonly string[]): Promise<TopicPartition[]> {
    const { transport } = this.feed.route;
    const described = await Promise.all(topics.map((topic) => transport.describeTopic(topic)));
    const partitions = described.flatMap(partitionsOf);
    const unpinned = partitions.filter(({ topic }) => !this.pinnedTopics.has(topic));
    if (this.feed.context.settings.from === 'latest') {
      const ends = await this.offsets(unpinned, 'latest');
      unpinned.forEach((partition, i) =>
        this.pinnedEnds.set(partitionKey(partition), ends[i] ?? 0),
      );
    }
    for (const topic of topics) this.pinnedTopics.add(topic);
    return partitions;
  }

  /** Starts at the group's commits, or else at `from`. */
  start(cursors: readonly Cursor[]): void {
    const started = this.jump(cursors, () => this.feed.persist(() => this.startPlaces(cursors)));
    started.catch((error: unknown) => this.feed.fail(error));
  }

  seek(cursor: Cursor, offset: number): void {
    cursor.jumps++;
    cursor.located = Promise.resolve();
    cursor.topicId = undefined;
    this.place(cursor, { offset });
    this.feed.restart([cursor]);
  }

  async seekTo(cursors: readonly Cursor[], query: OffsetQuery): Promise<void> {
    const atLogStart = query === 'earliest';
    const lookUp = async (): Promise<Place[]> => {
      const offsets = await this.feed.persist(() => this.offsets(cursors, query));
      return offsets.map((offset) => ({ offset, atLogStart }));
    };
    for (const cursor of cursors) cursor.topicId = undefined;
    await this.jump(cursors, lookUp).catch((error: unknown) => {
      // Its partitions have no position now, so the loop must not wait for them in silence.
      this.feed.fail(error);
      throw error;
    });
  }

  async refreshEnds(cursors: readonly Cursor[]): Promise<void> {
    await Promise.all(cursors.map(({ located }) => located));
    const ends = await this.offsets(cursors, 'latest');
    cursors.forEach((cursor, i) => (cursor.endOffset = ends[i] ?? UNKNOWN));
  }

  /** Stops the partitions at once, and moves each that no later jump has overtaken. */
  private jump(cursors: readonly Cursor[], lookUp: () => Promise<Place[]>): Promise<void> {
    const jumps = cursors.map((cursor) => ++cursor.jumps);
    for (const cursor of cursors) cursor.moveTo(UNKNOWN);
    this.feed.restart(cursors);
    const stands = (cursor: Cursor, i: number): boolean => cursor.jumps === jumps[i];
    const located = lookUp().then((places) => {
      cursors.forEach((cursor, i) => {
        if (stands(cursor, i)) this.place(cursor, places[i] ?? { offset: 0 });
      });
      this.feed.restart(cursors.filter(stands));
    });
    for (const cursor of cursors) cursor.located = located;
    return located;
  }

  private place(cursor: Cursor, place: Place): void {
    cursor.moveTo(place.offset, place.leaderEpoch);
    cursor.atLogStart = place.atLogStart ?? false;
    if (place.needsNoCommit) cursor.committed = place.offset;
  }

  private async startPlaces(cursors: readonly Cursor[]): Promise<Place[]> {
    const { transport } = this.feed.route;
    const { groupId, from } = this.feed.context.settings;
    const topics = [...new Set(cursors.map(({ topic }) => topic))];
    const [described, commits = []] = await Promise.all([
      Promise.all(topics.map((topic) => transport.describeTopic(topic))),
      groupId === undefined ? undefined : transport.committed(groupId, cursors.map(plain)),
    ]);
    const topicIds = new Map(described.map(({ topic, topicId }) => [topic, topicId]));
    for (const cursor of cursors) cursor.topicId = topicIds.get(cursor.topic) || undefined;
    const fresh = cursors.filter((_, i) => !commits[i]);
    const offsets = await this.offsets(fresh, from === 'latest' ? 'earliest' : from);
    let nextFresh = 0;
    return cursors.map((cursor, i) => {
      const commit = commits[i];
      if (commit)
        return { offset: commit.offset, leaderEpoch: commit.leaderEpoch, needsNoCommit: true };
      const offset = Math.max(
        offsets[nextFresh++] ?? 0,
        this.pinnedEnds.get(partitionKey(cursor)) ?? 0,
      );
      return { offset, atLogStart: from === 'earliest', needsNoCommit: from === 'earliest' };
    });
  }

  private async offsets(
    partitions: readonly TopicPartition[],
    query: OffsetQuery,
  ): Promise<number[]> {
    if (partitions.length === 0) return [];
    const { isolation } = this.feed.context.settings;
    return this.feed.route.transport.listOffsets(partitions.map(plain), query, isolation);
  }
}

function plain({ topic, partition }: TopicPartition): TopicPartition {
  return { topic, partition };
}
