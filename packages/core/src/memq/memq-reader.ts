import { abortable } from '../clock.js';
import { closedError } from '../kafka/network/connection-errors.js';
import { Condition } from '../pipeline/condition.js';
import { Gate } from '../pipeline/gate.js';
import { partitionKey, type TopicPartition } from '../records/message.js';
import type {
  Position,
  Reader,
  ReaderOptions,
  ReadResult,
  Transport,
} from '../transport/transport.js';
import type { ObjectSource } from './object-source.js';
import { PartitionCursor, type CursorContext } from './partition-cursor.js';
import type { Topics } from './topics.js';

const DEFAULT_MAX_BUFFERED_BYTES = 16 * 1024 * 1024;
const MAX_OPEN_OBJECTS = 16;
const NOTIFICATION_BUFFER_BYTES = 1024 * 1024;

/** Runs a cursor for each partition, over one reader of notifications. */
export class MemqReader implements Reader {
  private readonly context: CursorContext;
  private readonly cursors = new Map<string, PartitionCursor>();
  /** By notification partition. */
  private readonly followers = new Map<string, PartitionCursor>();
  private readonly ready = new Map<PartitionCursor, { result: ReadResult; onTaken: () => void }>();
  private readonly changed = new Condition();
  private ended: { error?: Error } | undefined;

  constructor(topics: Topics, objects: ObjectSource, kafka: Transport, options: ReaderOptions) {
    this.context = {
      topics,
      objects,
      notifications: kafka.openReader({ ...options, maxBufferedBytes: NOTIFICATION_BUFFER_BYTES }),
      budget: new Gate(MAX_OPEN_OBJECTS, options.maxBufferedBytes ?? DEFAULT_MAX_BUFFERED_BYTES),
      onRetry: options.onRetry,
      follow: (cursor, partition) => this.follow(cursor, partition),
      deliver: (cursor, result) => this.deliver(cursor, result),
    };
    // The inner reader also ends when the transport closes.
    this.dispatch().then(
      () => this.end({}),
      (error: unknown) => this.end({ error: error as Error }),
    );
  }

  seek(position: Position & { readonly topicId?: string }): void {
    this.stop(position);
    if (this.ended) return;
    const cursor = new PartitionCursor(position, this.context);
    this.cursors.set(partitionKey(position), cursor);
    cursor
      .run()
      .catch((error: unknown) => ({ ...cursor.source, error: error as Error }))
      .then((failure) => this.deliver(cursor, failure))
      .catch(() => undefined);
  }

  pause(partition: TopicPartition): void {
    this.cursors.get(partitionKey(partition))?.setPaused(true);
  }

  resume(partition: TopicPartition): void {
    this.cursors.get(partitionKey(partition))?.setPaused(false);
  }

  stop(partition: TopicPartition): void {
    const cursor = this.cursors.get(partitionKey(partition));
    if (!cursor) return;
    cursor.lifetime.abort(closedError());
    this.cursors.delete(partitionKey(partition));
    this.ready.delete(cursor);
    if (!cursor.followed || this.followers.get(partitionKey(cursor.followed)) !== cursor) return;
    this.followers.delete(partitionKey(cursor.followed));
    this.context.notifications.stop(cursor.followed);
  }

  async next(): Promise<ReadResult[]> {
    while (this.ready.size === 0 && !this.ended)
      await this.changed.until(() => this.ready.size > 0 || !!this.ended);
    if (this.ended?.error) throw this.ended.error;
    const taken = [...this.ready.values()];
    this.ready.clear();
    for (const { result, onTaken } of taken) {
      if (result.error) this.stop(result);
      onTaken();
    }
    return taken.map(({ result }) => result);
  }

  close(): Promise<void> {
    this.end({});
    return this.context.notifications.close();
  }

  private end(outcome: { error?: Error }): void {
    this.ended ??= outcome;
    for (const { source } of this.cursors.values()) this.stop(source);
    this.changed.notify();
  }

  private async dispatch(): Promise<void> {
    for (;;) {
      const results = await this.context.notifications.next();
      if (results.length === 0) return;
      for (const result of results) this.followers.get(partitionKey(result))?.receive(result);
    }
  }

  private follow(cursor: PartitionCursor, partition: TopicPartition): void {
    cursor.lifetime.signal.throwIfAborted();
    this.followers.set(partitionKey(partition), cursor);
  }

  private deliver(cursor: PartitionCursor, result: ReadResult): Promise<void> {
    const { signal } = cursor.lifetime;
    signal.throwIfAborted();
    const taken = new Promise<void>((onTaken) => this.ready.set(cursor, { result, onTaken }));
    this.changed.notify();
    return abortable(taken, signal);
  }
}
