import { hasCode } from '../../errors.js';
import { partitionKey, type TopicPartition } from '../../records/message.js';
import type { Commit, OffsetQuery, TopicDescription } from '../../transport/transport.js';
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
      const topicIds = topicIdsOf(described);
      const ends = await this.offsets(unpinned, 'latest');
      unpinned.forEach((partition, i) =>
        this.pinnedEnds.set(pinKey(partition, topicIds.get(partition.topic)), ends[i] ?? 0),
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
    this.feed.followTopic(cursor);
    this.place(cursor, { offset });
    this.feed.restart([cursor]);
  }

  async seekTo(cursors: readonly Cursor[], query: OffsetQuery): Promise<void> {
    const atLogStart = query === 'earliest';
    const lookUp = async (): Promise<Place[]> => {
      const offsets = await this.feed.persist(() => this.offsets(cursors, query));
      return offsets.map((offset) => ({ offset, atLogStart }));
    };
    for (const cursor of cursors) this.feed.followTopic(cursor);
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
      this.describeRemaining(topics),
      groupId === undefined ? undefined : transport.committed(groupId, cursors.map(plain)),
    ]);
    const topicIds = topicIdsOf(described);
    for (const cursor of cursors) {
      cursor.topicId = topicIds.get(cursor.topic) || undefined;
      cursor.clusterId = described[0]?.clusterId ?? '';
    }
    const places = new Map<Cursor, Place>();
    const fresh: Cursor[] = [];
    cursors.forEach((cursor, i) => {
      const commit = commits[i];
      if (!topicIds.has(cursor.topic)) places.set(cursor, { offset: UNKNOWN });
      else if (commit) places.set(cursor, placeOf(cursor, commit));
      else fresh.push(cursor);
    });
    const offsets = await this.offsets(fresh, from === 'latest' ? 'earliest' : from);
    fresh.forEach((cursor, i) => {
      const pinnedEnd = this.pinnedEnds.get(pinKey(cursor, cursor.topicId)) ?? 0;
      const atLogStart = from === 'earliest';
      places.set(cursor, {
        offset: Math.max(offsets[i] ?? 0, pinnedEnd),
        atLogStart,
        needsNoCommit: atLogStart,
      });
    });
    return cursors.map((cursor) => places.get(cursor) as Place);
  }

  /** Leaves out a topic that was deleted while the group formed, if the others can do without it. */
  private async describeRemaining(topics: readonly string[]): Promise<TopicDescription[]> {
    const { feed } = this;
    const described = topics.map((topic) =>
      feed.route.transport.describeTopic(topic).catch((error: unknown) => {
        if (hasCode(error, 'TOPIC_NOT_FOUND') && feed.onTopicGone(topic)) return [];
        throw error;
      }),
    );
    return (await Promise.all(described)).flat();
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

function placeOf(cursor: Cursor, commit: Commit): Place {
  switch (cursor.originOf(commit)) {
    case 'this topic':
      return { ...commit, needsNoCommit: true };
    // The group was reading the old topic, so it wants all of the new one, whatever `from` says.
    case 'earlier topic':
      return { offset: 0, atLogStart: true };
    // The other cluster's leader epochs mean nothing here.
    case 'other cluster':
      return { offset: commit.offset };
  }
}

function plain({ topic, partition }: TopicPartition): TopicPartition {
  return { topic, partition };
}

function pinKey(partition: TopicPartition, topicId = ''): string {
  return `${topicId}/${partitionKey(partition)}`;
}

function topicIdsOf(described: readonly TopicDescription[]): Map<string, string> {
  return new Map(described.map(({ topic, topicId }) => [topic, topicId]));
}
