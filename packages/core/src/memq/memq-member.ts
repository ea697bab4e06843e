import { MillraceError } from '../errors.js';
import type { TopicPartition } from '../records/message.js';
import type {
  Commit,
  GroupListener,
  GroupMember,
  GroupOptions,
  MemberIdentity,
  Transport,
} from '../transport/transport.js';
import { toNotificationCommit } from './offsets.js';
import { persist } from './persist.js';
import type { Topics } from './topics.js';

/** A member of the Kafka group on the notification topics, under MemQ's names and offsets. */
export class MemqMember implements GroupMember {
  private inner: GroupMember | undefined;
  private subscribing = Promise.resolve();
  private readonly left = new AbortController();
  /** By MemQ topic. Kept here, as a commit must leave at once, under the current generation. */
  private readonly notificationTopics = new Map<string, string>();

  constructor(
    private readonly topics: Topics,
    private readonly kafka: Transport,
    private readonly options: GroupOptions,
    private readonly listener: GroupListener,
    private readonly closed: AbortSignal,
  ) {
    this.subscribe(options.topics);
  }

  async commit(commits: readonly Commit[]): Promise<void> {
    if (!this.inner) {
      const message = `A commit for group ${this.options.groupId} was refused: this member has not joined yet.`;
      throw new MillraceError('COMMIT_REFUSED', message, { retriable: true });
    }
    await this.inner.commit(
      commits.map((commit) =>
        toNotificationCommit(
          commit,
          this.notificationTopics.get(commit.topic) ?? '',
          this.topics.counts.mean(commit.topic),
        ),
      ),
    );
  }

  fence(): void {
    this.inner?.fence();
  }

  subscribe(names: readonly string[]): void {
    const signal = AbortSignal.any([this.left.signal, this.closed]);
    this.subscribing = this.subscribing
      .then(() => this.follow(names, signal))
      .catch((error: unknown) => {
        if (signal.aborted) return;
        void this.leave();
        this.listener.onError(error as Error);
      });
  }

  identity(): MemberIdentity {
    return (
      this.inner?.identity() ?? { groupId: this.options.groupId, memberId: '', generation: -1 }
    );
  }

  async leave(signal?: AbortSignal): Promise<void> {
    this.left.abort();
    await this.inner?.leave(signal);
  }

  private async follow(names: readonly string[], signal: AbortSignal): Promise<void> {
    const { listener } = this;
    const onRetry = (error: unknown, attempt: number): void => listener.onRetry?.(error, attempt);
    signal.throwIfAborted();
    const found = await persist(
      () => Promise.all(names.map((name) => this.topics.get(name))),
      signal,
      onRetry,
    );
    signal.throwIfAborted();
    for (const { name, notificationTopic } of found)
      this.notificationTopics.set(name, notificationTopic);
    const topics = found.map(({ notificationTopic }) => notificationTopic);
    const named = (partitions: readonly TopicPartition[]): TopicPartition[] =>
      partitions.map(({ topic, partition }) => ({ topic: this.topics.nameFor(topic), partition }));
    this.inner?.subscribe(topics);
    this.inner ??= this.kafka.joinGroup(
      { ...this.options, topics },
      {
        onAssigned: (partitions) => listener.onAssigned(named(partitions)),
        onRevoked: (partitions) => listener.onRevoked(named(partitions)),
        onLost: (partitions) => listener.onLost(named(partitions)),
        onError: (error) => listener.onError(error),
        onRetry,
      },
    );
  }
}
