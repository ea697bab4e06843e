import { abortable } from '../../clock.js';
import type { TopicPartition } from '../../records/message.js';
import type { GroupListener } from '../../transport/transport.js';
import { withinTimeout } from '../waiting.js';
import type { ClusterConsumer } from './cluster-consumer.js';
import type { RebalanceListener } from './consumer-options.js';
import type { Cursor } from './cursor.js';

/** Shares of `rebalanceTimeoutMs`. The rest is kept for the commit, and then for rejoining. */
const HANDLER_SHARE = 0.7;
const REVOCATION_SHARE = 0.9;

/** Follows one cluster's group: starts the partitions that come, and hands over those that go. */
export class Membership implements GroupListener {
  listener: RebalanceListener = {};
  private readonly cluster: ClusterConsumer;
  /** The user's `onAssigned` or `onLost` that is still running. */
  private listening: Promise<unknown> = Promise.resolve();

  constructor(cluster: ClusterConsumer) {
    this.cluster = cluster;
  }

  onAssigned(partitions: readonly TopicPartition[]): void {
    const { feed, locator } = this.cluster;
    const cursors = partitions.map((partition) => this.cluster.own(partition));
    feed.outage.noteSuccess();
    this.cluster.noteAssigned();
    for (const cursor of cursors) cursor.arriving = true;
    if (cursors.length > 0) locator.start(cursors);
    this.listening = this.listening.then(async () => {
      await this.tell('onAssigned', cursors);
      for (const cursor of cursors) cursor.arriving = false;
      feed.restart(cursors);
    });
    feed.context.emit('assigned', { partitions: namesOf(cursors) });
  }

  async onRevoked(partitions: readonly TopicPartition[]): Promise<void> {
    const { feed, committer } = this.cluster;
    const { clock, inbox, settings } = feed.context;
    const cursors = this.cursorsOf(partitions);
    if (cursors.length === 0) return;
    for (const cursor of cursors) cursor.leaving = true;
    feed.restart(cursors);
    const within = (
      share: number,
      work: (signal: AbortSignal) => Promise<unknown>,
    ): Promise<void> =>
      withinTimeout(clock, settings.rebalanceTimeoutMs * share, (signal) =>
        abortable(work(signal), feed.closed).catch(() => undefined),
      );
    await within(REVOCATION_SHARE, async (deadline) => {
      await within(HANDLER_SHARE, () => Promise.all([inbox.released(cursors), this.listening]));
      await this.tell(
        'onRevoked',
        cursors.filter((cursor) => cursor.owned),
      );
      if (cursors.some((cursor) => cursor.owned)) await committer.commitFinished(deadline);
    });
    const revoked = cursors.filter((cursor) => cursor.owned);
    feed.remove(revoked);
    if (revoked.length > 0) feed.context.emit('revoked', { partitions: namesOf(revoked) });
  }

  onLost(partitions: readonly TopicPartition[]): void {
    const { feed } = this.cluster;
    const cursors = this.cursorsOf(partitions);
    feed.remove(cursors);
    this.listening = this.listening.then(() => this.tell('onLost', cursors));
    feed.context.emit('lost', { partitions: namesOf(cursors) });
  }

  onError(error: Error): void {
    this.cluster.feed.fail(error);
  }

  readonly onRetry = (error: unknown, attempt: number): void =>
    this.cluster.feed.noteRetry(error, attempt);

  /** Calls the user's listener. Never rejects. */
  async tell(hook: keyof RebalanceListener, cursors: readonly Cursor[]): Promise<void> {
    const { feed } = this.cluster;
    if (cursors.length === 0 || !this.listener[hook]) return;
    feed.context.listenerCalls++;
    try {
      await this.listener[hook](namesOf(cursors));
    } catch (error) {
      feed.fail(error);
    }
    feed.context.listenerCalls--;
  }

  private cursorsOf(partitions: readonly TopicPartition[]): Cursor[] {
    return partitions.flatMap((partition) => this.cluster.feed.find(partition) ?? []);
  }
}

function namesOf(cursors: readonly Cursor[]): TopicPartition[] {
  return cursors.map(({ named }) => named);
}
