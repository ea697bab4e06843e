import { setImmediate as nextTurn } from 'node:timers/promises';
import { integerOption } from '../../errors.js';
import { partitionKey, type TopicPartition } from '../../records/message.js';
import { sharedController } from '../../signals.js';
import type { Position, Reader, ReaderOptions, ReadResult } from '../../transport/transport.js';
import type { Cluster } from '../cluster.js';
import { closedError } from '../network/connection-errors.js';
import { Backlog, type Delivery } from './backlog.js';
import { Cursor } from './cursor.js';
import { Fetcher } from './fetcher.js';

const DEFAULT_MAX_BUFFERED_BYTES = 16 * 1024 * 1024;

export class KafkaReader implements Reader {
  readonly lifetime = sharedController();
  private readonly cursors = new Map<string, Cursor>();
  private readonly maxBufferedBytes: number;
  private readonly backlog: Backlog;
  private readonly fetcher: Fetcher;
  private fatal: { error: unknown } | undefined;
  private wake: (() => void) | undefined;

  constructor(cluster: Cluster, rack: string, options: ReaderOptions) {
    const { isolation = 'read_committed', maxBufferedBytes = DEFAULT_MAX_BUFFERED_BYTES } = options;
    const { signal } = this.lifetime;
    this.maxBufferedBytes = integerOption('maxBufferedBytes', Math.ceil(maxBufferedBytes));
    this.backlog = new Backlog(this.maxBufferedBytes);
    this.fetcher = new Fetcher({
      cluster,
      cursors: this.cursors,
      backlog: this.backlog,
      isolation,
      rack,
      signal,
      onRetry: options.onRetry,
      onFetched: () => this.wake?.(),
      onFailure: (cursor, failure) => {
        if (!cursor.isHalted) this.backlog.addFailure(cursor, failure);
        this.wake?.();
      },
      onFatal: (error) => {
        if (!signal.aborted) this.fatal = { error };
        this.lifetime.abort(error);
      },
    });
    signal.addEventListener('abort', () => {
      for (const cursor of this.cursors.values()) this.stop(cursor);
      this.wake?.();
    });
  }

  seek(position: Position & { readonly topicId?: string }): void {
    integerOption('offset', position.offset, 0);
    this.place(new Cursor(position));
    this.fetcher.schedule();
  }

  pause(partition: TopicPartition): void {
    const cursor = this.cursors.get(partitionKey(partition));
    if (cursor) cursor.isPaused = true;
  }

  resume(partition: TopicPartition): void {
    const cursor = this.cursors.get(partitionKey(partition));
    if (!cursor?.isPaused) return;
    cursor.isPaused = false;
    cursor.deliveredSincePauseBytes = 0;
    this.fetcher.schedule();
  }

  stop(partition: TopicPartition): void {
    const key = partitionKey(partition);
    const cursor = this.cursors.get(key);
    if (!cursor) return;
    this.cursors.delete(key);
    this.backlog.drop(cursor);
    this.fetcher.schedule();
  }

  async next(): Promise<ReadResult[]> {
    const { backlog, lifetime } = this;
    for (;;) {
      // A caller that loops over a backlog would otherwise starve sockets and timers.
      if (!backlog.isEmpty) await nextTurn();
      while (backlog.isEmpty && !lifetime.signal.aborted) {
        await new Promise<void>((wake) => (this.wake = wake));
      }
      if (this.fatal) throw this.fatal.error;
      if (lifetime.signal.aborted) return [];

      const deliveries = (await backlog.take()).filter(({ cursor }) => !cursor.isDropped);
      this.limitPaused(deliveries);
      this.fetcher.onRoom();
      if (deliveries.length > 0) return deliveries.map(({ result }) => result);
    }
  }

  close(): Promise<void> {
    this.fatal = undefined;
    this.lifetime.abort(closedError());
    return Promise.resolve();
  }

  private place(cursor: Cursor): void {
    this.stop(cursor);
    this.cursors.set(partitionKey(cursor), cursor);
  }

  /** Records may expand far more than expected. Past the bound, a paused partition gives them back. */
  private limitPaused(deliveries: readonly Delivery[]): void {
    const latest = new Map<Cursor, ReadResult>();
    for (const { cursor, result, bytes } of deliveries) {
      if (!cursor.isPaused) continue;
      cursor.deliveredSincePauseBytes += bytes;
      latest.set(cursor, result);
    }
    for (const [cursor, result] of latest) {
      if (result.error || cursor.deliveredSincePauseBytes <= this.maxBufferedBytes) continue;
      const rewound = new Cursor({ ...result, offset: result.nextOffset, topicId: cursor.topicId });
      rewound.isPaused = true;
      this.place(rewound);
    }
  }
}
