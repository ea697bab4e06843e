import { sleep } from '../../clock.js';
import { MillraceError } from '../../errors.js';
import { partitionKey, type TopicPartition } from '../../records/message.js';
import type { Route } from '../../routing/router.js';
import { deferred, withinTimeout } from '../waiting.js';
import { Committer, requireGroup } from './committer.js';
import type { ConsumerContext } from './consumer-context.js';
import type { RebalanceListener } from './consumer-options.js';
import type { Cursor } from './cursor.js';
import { Feed } from './feed.js';
import { Locator } from './locator.js';
import { Membership } from './membership.js';

const END_REFRESH_MS = 5000;

/** What is wanted of one cluster: a subscription or, if `partitions` is set, an assignment. */
export interface Interest {
  /** The user's name for each plain topic. */
  readonly names: ReadonlyMap<string, string>;
  readonly patterns: readonly RegExp[];
  readonly partitions?: readonly TopicPartition[];
  readonly listener?: RebalanceListener;
}

/** A consumer's dealings with one cluster. */
export class ClusterConsumer {
  readonly feed: Feed;
  readonly locator: Locator;
  readonly committer: Committer;
  /** Resolves at the first assignment, or when none can come. */
  readonly assigned = deferred();
  hasStarted = false;
  private readonly membership = new Membership(this);
  private interest: Interest = { names: new Map(), patterns: [] };
  private topics: readonly string[] = [];
  private isWatching = false;

  constructor(context: ConsumerContext, route: Route) {
    this.feed = new Feed(context, route);
    this.locator = new Locator(this.feed);
    this.committer = new Committer(this.feed);
    this.feed.onTopicGone = (topic) => this.forgetTopic(topic);
    this.watchEnds().catch((error: unknown) => this.feed.fail(error));
  }

  /** Later calls win, whichever is answered first. */
  want(interest: Interest): void {
    this.interest = interest;
    this.membership.listener = interest.listener ?? {};
  }

  /** One attempt to act on the latest interest. */
  async apply(): Promise<void> {
    const { interest, feed } = this;
    const topics = await this.matchTopics(interest);
    const existing = await this.locator.prepare(topics);
    if (interest !== this.interest || feed.closed.aborted) return;
    if (interest.partitions) await this.assign(interest.partitions, existing);
    else this.subscribe(topics);
    if (interest.patterns.length > 0 && !this.isWatching) {
      this.watchPatterns().catch((error: unknown) => feed.fail(error));
    }
  }

  own(partition: TopicPartition): Cursor {
    const name =
      this.interest.names.get(partition.topic) ?? this.feed.route.cluster + partition.topic;
    return this.feed.add(partition, name);
  }

  noteAssigned(): void {
    this.hasStarted = true;
    this.assigned.resolve();
  }

  /** Commits what is finished, and leaves the group. It waits for no handler. */
  async close(): Promise<void> {
    const { feed, committer } = this;
    const { clock, settings } = feed.context;
    this.want({ ...this.interest });
    const cursors = [...feed.cursors.values()];
    const staying = cursors.filter((cursor) => !cursor.leaving);
    for (const cursor of cursors) cursor.leaving = true;
    feed.restart(cursors);
    let left: Promise<void> | undefined;
    await withinTimeout(clock, settings.closeTimeoutMs, async (deadline) => {
      await this.membership.tell('onRevoked', staying);
      await committer.commitFinished(deadline);
      await (left ??= committer.member?.leave(deadline));
    });
    await (left ??= committer.member?.leave(AbortSignal.abort()));
    await feed.close();
    this.assigned.resolve();
  }

  private async matchTopics({ names, patterns }: Interest): Promise<string[]> {
    const listed = patterns.length > 0 ? await this.feed.route.transport.listTopics() : [];
    // Unlike `test`, `search` ignores the state that a global pattern keeps.
    const matched = listed.filter((topic) =>
      patterns.some((pattern) => topic.search(pattern) >= 0),
    );
    return [...new Set([...names.keys(), ...matched])].sort();
  }

  private subscribe(topics: readonly string[]): void {
    const { committer, feed } = this;
    const unchanged = topics.join() === this.topics.join();
    const wanted = new Set((this.topics = topics));
    const changed = [...feed.cursors.values()].filter(
      (each) => each.wanted !== wanted.has(each.topic),
    );
    for (const cursor of changed) cursor.wanted = !cursor.wanted;
    feed.restart(changed);
    if (unchanged) {
      if (!committer.member) this.noteAssigned();
    } else if (committer.member) {
      committer.member.subscribe(topics);
    } else {
      const { assignors, instanceId, sessionTimeoutMs, rebalanceTimeoutMs } = feed.context.settings;
      const groupId = requireGroup(feed.context.settings.groupId, 'subscribe');
      const group = {
        groupId,
        topics,
        assignors,
        instanceId,
        sessionTimeoutMs,
        rebalanceTimeoutMs,
      };
      committer.member = feed.route.transport.joinGroup(group, this.membership);
    }
  }

  private async assign(
    partitions: readonly TopicPartition[],
    existing: readonly TopicPartition[],
  ): Promise<void> {
    const { feed } = this;
    const known = new Set(existing.map(partitionKey));
    const wanted = new Map(partitions.map((partition) => [partitionKey(partition), partition]));
    for (const [key, { topic, partition }] of wanted) {
      if (known.has(key)) continue;
      const problem = `${topic} has no partition ${partition}. Partitions are counted from 0.`;
      throw new MillraceError('PARTITION_NOT_FOUND', problem);
    }
    const dropped = [...feed.cursors]
      .filter(([key]) => !wanted.has(key))
      .map(([, cursor]) => cursor);
    const added = [...wanted.values()].filter((partition) => !feed.find(partition));
    if (added.length > 0) this.locator.start(added.map((partition) => this.own(partition)));
    this.noteAssigned();
    if (dropped.length === 0) return;
    await this.committer.commitFinished();
    feed.remove(dropped);
  }

  /** Fetches bring the ends of partitions, but stop with a slow loop or a pause: just when lag grows. */
  private async watchEnds(): Promise<void> {
    const { feed, locator } = this;
    for (;;) {
      await sleep(feed.context.clock, END_REFRESH_MS, feed.closed);
      const unfetched = [...feed.cursors.values()].filter(
        (cursor) => feed.queuedChunks > 0 || feed.isPaused(cursor),
      );
      // A failure only leaves the figures stale. Reading reports the cause.
      await locator.refreshEnds(unfetched).catch(() => undefined);
    }
  }

  private async watchPatterns(): Promise<void> {
    const { feed } = this;
    this.isWatching = true;
    for (;;) {
      await sleep(feed.context.clock, feed.context.settings.patternRefreshMs, feed.closed);
      const { interest } = this;
      if (interest.patterns.length === 0) continue;
      const topics = await feed.persist(() => this.matchTopics(interest));
      if (interest !== this.interest || feed.closed.aborted) continue;
      // A deleted topic has nothing to commit, and trying would spoil the commit of the others.
      const deleted = new Set(this.topics.filter((topic) => !topics.includes(topic)));
      for (const cursor of feed.cursors.values()) {
        if (deleted.has(cursor.topic)) feed.remove([cursor]);
      }
      this.subscribe(topics);
    }
  }

  /** A topic that only a pattern brought in may be deleted without stopping the others. */
  private forgetTopic(topic: string): boolean {
    if (this.interest.names.has(topic)) return false;
    this.subscribe(this.topics.filter((other) => other !== topic));
    return true;
  }
}
