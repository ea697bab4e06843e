import { setImmediate as nextTurn } from 'node:timers/promises';
import { hasCode, messageOf, MillraceError } from '../errors.js';
import { Condition } from '../pipeline/condition.js';
import type { Gate } from '../pipeline/gate.js';
import type { TopicPartition } from '../records/message.js';
import type { RecordBatch } from '../records/record-batch.js';
import { sharedController } from '../signals.js';
import type {
  Position,
  Reader,
  ReadFailure,
  ReadProgress,
  ReadResult,
  RetryListener,
} from '../transport/transport.js';
import { NotificationQueue } from './notification-queue.js';
import { objectName, type MemqNotification } from './notification.js';
import { BATCH_BYTES, ObjectDecoder } from './object-decoder.js';
import type { ObjectSource } from './object-source.js';
import { firstOffsetOf, MAX_NOTIFICATION_OFFSET, notificationOffsetOf } from './offsets.js';
import { persist } from './persist.js';
import type { MemqTopic, Topics } from './topics.js';

/** What the cursors of one reader share. */
export interface CursorContext {
  topics: Topics;
  objects: ObjectSource;
  notifications: Reader;
  /** Holds objects, from their fetch until their last record is handed over, within the budget. */
  budget: Gate;
  onRetry: RetryListener | undefined;
  /** Has results of this notification partition passed to the cursor's `receive`. */
  follow(cursor: PartitionCursor, partition: TopicPartition): void;
  /** Resolves once the result is handed over. */
  deliver(cursor: PartitionCursor, result: ReadResult): Promise<void>;
}

/** Reads one partition from one position: its notifications in order, and the object of each. */
export class PartitionCursor {
  readonly source: TopicPartition;
  readonly lifetime = sharedController();
  followed: TopicPartition | undefined;
  private readonly changed = new Condition();
  private queue: NotificationQueue | undefined;
  private offset: number;
  private paused = false;

  constructor(
    private readonly start: Position & { readonly topicId?: string },
    private readonly context: CursorContext,
  ) {
    this.source = { topic: start.topic, partition: start.partition };
    this.offset = start.offset;
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.changed.notify();
  }

  receive(result: ReadResult): void {
    this.queue?.add(result);
    this.changed.notify();
  }

  /** Goes on until the partition fails, and rejects once it is stopped. */
  async run(): Promise<ReadFailure> {
    const { context, source } = this;
    const { signal } = this.lifetime;
    const topic = await persist(() => context.topics.get(source.topic), signal, context.onRetry);
    // What Kafka handed over for an earlier cursor of this partition has been dropped by then.
    await nextTurn(undefined, { signal });
    const followed = (this.followed = {
      topic: topic.notificationTopic,
      partition: source.partition,
    });
    context.follow(this, followed);
    const start = { ...this.start, ...followed, offset: notificationOffsetOf(this.offset) };
    const queue = (this.queue = new NotificationQueue(context.notifications, start));
    for (;;) {
      signal.throwIfAborted();
      queue.refill();
      await this.changed.until(() => !queue.isEmpty && !this.paused, signal);
      const result = queue.take() as ReadResult;
      const failure = result.error ? this.translate(result) : await this.readObjects(topic, result);
      if (failure) return failure;
    }
  }

  private async readObjects(
    topic: MemqTopic,
    result: ReadProgress,
  ): Promise<ReadFailure | undefined> {
    for (const batch of result.batches) {
      for (let i = 0; i < batch.length; i++) {
        const at = batch.offsetAt(i);
        let notification: MemqNotification | undefined;
        try {
          this.checkPosition(at, result.leaderEpoch);
          notification = this.context.objects.parse(batch.textAt(i), topic);
          await this.readWithinBudget(notification, at, result);
        } catch (error) {
          this.lifetime.signal.throwIfAborted();
          return this.failure(error, at, notification);
        }
      }
    }
    await this.advance(firstOffsetOf(result.nextOffset), [], result);
    return undefined;
  }

  private checkPosition(at: number, leaderEpoch: number): void {
    if (at > MAX_NOTIFICATION_OFFSET) {
      throw new MillraceError(
        'OFFSET_TOO_LARGE',
        `its offset is past ${MAX_NOTIFICATION_OFFSET}. Give the topic a new notification topic.`,
      );
    }
    // Kafka checks the log up to this notification. Within its object, it must be the same one.
    const { leaderEpoch: expected = -1 } = this.start;
    if (this.offset > firstOffsetOf(at) && expected >= 0 && leaderEpoch > expected) {
      throw new MillraceError(
        'LOG_TRUNCATED',
        'its notification was replaced while it was half read.',
      );
    }
  }

  private async readWithinBudget(
    notification: MemqNotification,
    at: number,
    result: ReadProgress,
  ): Promise<void> {
    const { signal } = this.lifetime;
    for (let isRead = false; !isRead;) {
      await this.changed.until(() => !this.paused, signal);
      isRead = await this.context.budget.run(
        notification.objectSize + BATCH_BYTES,
        signal,
        async () => {
          if (this.paused) return false;
          await this.readObject(notification, at, result);
          return true;
        },
      );
    }
  }

  private async readObject(
    notification: MemqNotification,
    at: number,
    result: ReadProgress,
  ): Promise<void> {
    const { objects, onRetry } = this.context;
    const { signal } = this.lifetime;
    const bytes = await persist(() => objects.fetch(notification, signal), signal, onRetry).catch(
      (error: unknown) => {
        throw error instanceof MillraceError
          ? error
          : new MillraceError('FETCH_FAILED', `fetchObject failed: ${messageOf(error)}`, {
              cause: error,
            });
      },
    );
    if (!bytes) return this.advance(firstOffsetOf(at + 1), [], result);
    const decoder = new ObjectDecoder(
      this.source,
      bytes,
      firstOffsetOf(at),
      objects.maxObjectBytes,
    );
    if (decoder.messageCount !== (notification.numBatchMessages ?? decoder.messageCount)) {
      throw new RangeError('it holds another number of messages than its notification says');
    }
    this.context.topics.counts.note(this.source, at, decoder.recordCount);
    do {
      const batch = await decoder.next(this.offset);
      const nextOffset = decoder.done ? firstOffsetOf(at + 1) : decoder.nextOffset;
      await this.advance(nextOffset, batch.length > 0 ? [batch] : [], result);
      await nextTurn(undefined, { signal });
    } while (!decoder.done);
    objects.release(bytes);
  }

  private async advance(
    nextOffset: number,
    batches: RecordBatch[],
    { endOffset, leaderEpoch }: ReadProgress,
  ): Promise<void> {
    const startOffset = this.offset;
    if (nextOffset <= startOffset) return;
    this.offset = nextOffset;
    await this.context.deliver(this, {
      ...this.source,
      batches,
      startOffset,
      nextOffset,
      endOffset: firstOffsetOf(endOffset),
      leaderEpoch,
    });
  }

  private translate({ error, resumeOffset }: ReadFailure): ReadFailure {
    const { topic, partition } = this.source;
    const code = error instanceof MillraceError ? error.code : 'FETCH_FAILED';
    const message = `Cannot follow the notifications of ${topic} partition ${partition}: ${error.message}`;
    return {
      ...this.source,
      error: new MillraceError(code, message, { cause: error }),
      resumeOffset: resumeOffset && firstOffsetOf(resumeOffset),
    };
  }

  private failure(
    cause: unknown,
    at: number,
    notification: MemqNotification | undefined,
  ): ReadFailure {
    const { topic, partition } = this.source;
    const isDamage = !(cause instanceof MillraceError) || hasCode(cause, 'CORRUPT_COMPRESSED_DATA');
    const code = isDamage ? 'CORRUPT_BATCH' : cause.code;
    const reason = messageOf(cause).replace(/\.$/, '');
    const object = notification ? `the object ${objectName(notification)}` : 'the object';
    const resumeOffset = firstOffsetOf(code === 'LOG_TRUNCATED' ? at : at + 1);
    const message =
      `Cannot read ${object} at offset ${firstOffsetOf(at)} of ${topic} partition ${partition}: ` +
      `${isDamage ? 'it is damaged: ' : ''}${reason}. To accept the loss, go on from offset ${resumeOffset}.`;
    return {
      ...this.source,
      error: new MillraceError(code, message, { cause }),
      resumeOffset: code === 'LOG_TRUNCATED' ? resumeOffset : undefined,
    };
  }
}
