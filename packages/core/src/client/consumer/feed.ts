import { isRetriable, MillraceError } from '../../errors.js';
import { partitionKey, type TopicPartition } from '../../records/message.js';
import type { Route } from '../../routing/router.js';
import { sharedController } from '../../signals.js';
import type { ReadFailure, Reader, ReadProgress } from '../../transport/transport.js';
import { RecordError } from '../client-errors.js';
import { Outage } from '../outage.js';
import { deferred, retrying, type Deferred } from '../waiting.js';
import type { ConsumerContext } from './consumer-context.js';
import { Cursor, UNKNOWN } from './cursor.js';
import type { Chunk } from './inbox.js';

/** Gathered while the loop is busy, so that its next poll gets all that came meanwhile. */
const READY_BYTES = 1024 * 1024;
const CHUNK_OVERHEAD_BYTES = 512;

function weightOf({ batch }: Chunk): number {
  return CHUNK_OVERHEAD_BYTES + (batch?.span ?? 0);
}

/** Tells apart topics of one name on different clusters, however their URIs were written. */
export function topicKey({ cluster, topic }: Pick<Route, 'cluster' | 'topic'>): string {
  return cluster + topic;
}

/** Fetches one cluster's owned partitions into the inbox, no faster than the loop takes them. */
export class Feed {
  readonly context: ConsumerContext;
  readonly route: Route;
  readonly cursors = new Map<string, Cursor>();
  readonly outage: Outage;
  /** Called when a topic is found deleted. True means that the subscription can do without it. */
  onTopicGone: (topic: string) => boolean = () => false;
  queuedChunks = 0;
  private queuedBytes = 0;
  private readonly closing = sharedController();
  private reader: Reader | undefined;
  private reads = 0;
  private drained: Deferred | undefined;

  constructor(context: ConsumerContext, route: Route) {
    this.context = context;
    this.route = route;
    this.outage = new Outage(context.clock);
  }

  get closed(): AbortSignal {
    return this.closing.signal;
  }

  find(partition: TopicPartition): Cursor | undefined {
    return this.cursors.get(partitionKey(partition));
  }

  add(partition: TopicPartition, name: string): Cursor {
    const cursor = new Cursor(this, partition, name);
    this.cursors.set(partitionKey(partition), cursor);
    if (this.context.inbox.isHeld && !this.isPaused(cursor)) this.context.followPauses();
    return cursor;
  }

  remove(cursors: readonly Cursor[]): void {
    const owned = cursors.filter((cursor) => cursor.owned);
    for (const cursor of owned) cursor.leaving = true;
    this.restart(owned);
    for (const cursor of owned) {
      cursor.owned = false;
      this.cursors.delete(partitionKey(cursor));
    }
  }

  isPaused({ topic, partition }: Cursor): boolean {
    return this.context.pauses.has(topicKey({ cluster: this.route.cluster, topic }), partition);
  }

  /** Drops what was fetched, and fetches from each position on, unless the partition must rest. */
  restart(cursors: readonly Cursor[]): void {
    if (cursors.length > 0) this.context.inbox.purge(cursors);
    for (const cursor of cursors) {
      if (!cursor.owned) continue;
      const { arriving, leaving, wanted, position } = cursor;
      const rests = arriving || leaving || !wanted || position === UNKNOWN || this.isPaused(cursor);
      cursor.fetched = rests ? UNKNOWN : cursor.position;
      if (rests) this.reader?.stop(cursor);
      else this.seek(cursor, cursor.positionEpoch);
    }
  }

  /** Goes on past a failure if that loses nothing or the user accepts it. Otherwise throws it. */
  recover(cursor: Cursor, error: RecordError): void {
    const { context } = this;
    if (error.code === 'TOPIC_NOT_FOUND' && this.onTopicGone(cursor.topic)) {
      context.emit('dataLoss', { error });
      cursor.moveTo(UNKNOWN);
    } else if (error.resumeOffset === undefined) {
      throw error;
    } else if (error.code === 'RECORDS_DELETED' && cursor.atLogStart) {
      cursor.moveTo(error.resumeOffset);
    } else if (context.settings.onDataLoss === 'continue') {
      context.emit('dataLoss', { error });
      this.followTopic(cursor);
      cursor.endOffset = UNKNOWN;
      cursor.moveTo(error.resumeOffset);
    } else {
      throw error;
    }
    this.restart([cursor]);
  }

  /** After its topic was deleted, has the cursor stand for the one that has the name now. */
  followTopic(cursor: Cursor): void {
    if (!cursor.isTopicGone) return;
    cursor.isTopicGone = false;
    cursor.topicId = undefined;
    cursor.endOffset = UNKNOWN;
    this.persist(() => this.route.transport.describeTopic(cursor.topic)).then(
      ({ topicId }) => (cursor.topicId ??= topicId || undefined),
      // The reader reports a topic that is still missing.
      () => undefined,
    );
  }

  /** Asks the cluster, and rides out outages until the feed closes. */
  async persist<T>(work: () => Promise<T>): Promise<T> {
    const result = await retrying(this.context.clock, this.closed, work, (error, attempt) => {
      this.noteRetry(error, attempt);
      return true;
    });
    this.outage.noteSuccess();
    return result;
  }

  noteRetry(error: unknown, attempt: number): void {
    this.outage.noteRetry();
    this.context.emit('retry', { cluster: this.route.cluster, error, attempt });
  }

  noteQueued(chunk: Chunk): void {
    this.queuedChunks++;
    this.queuedBytes += weightOf(chunk);
  }

  noteDequeued(chunk: Chunk): void {
    this.queuedBytes -= weightOf(chunk);
    if (--this.queuedChunks === 0) this.drained?.resolve();
  }

  fail(error: unknown): void {
    if (!this.closed.aborted) this.context.fail(error);
  }

  async close(): Promise<void> {
    this.remove([...this.cursors.values()]);
    this.closing.abort(new MillraceError('NOT_ASSIGNED', 'The consumer gave up its partitions.'));
    await this.reader?.close();
  }

  private seek(cursor: Cursor, leaderEpoch: number): void {
    cursor.soughtDuringRead = this.reads;
    const position = { ...cursor.at(cursor.fetched, leaderEpoch), topicId: cursor.topicId };
    (this.reader ??= this.open()).seek(position);
  }

  private open(): Reader {
    const { isolation, maxBufferedBytes } = this.context.settings;
    const onRetry = this.noteRetry.bind(this);
    const reader = this.route.transport.openReader({ isolation, maxBufferedBytes, onRetry });
    this.pump(reader).catch((error: unknown) => this.fail(error));
    return reader;
  }

  private async pump(reader: Reader): Promise<void> {
    const limitBytes = Math.min(READY_BYTES, this.context.settings.maxBufferedBytes / 16);
    while (!this.closed.aborted) {
      this.reads++;
      const results = await reader.next();
      if (results.length === 0) throw new MillraceError('CLOSED', 'The transport has been closed.');
      this.outage.noteSuccess();
      for (const result of results) {
        const cursor = this.find(result);
        if (!cursor || cursor.fetched === UNKNOWN) continue;
        if (result.error) this.acceptFailure(cursor, result);
        else this.accept(cursor, result);
      }
      if (this.queuedBytes >= limitBytes) await (this.drained = deferred()).promise;
    }
  }

  /** A result may have been on its way during a seek, so only what continues the cursor counts. */
  private accept(cursor: Cursor, result: ReadProgress): void {
    const { nextOffset, leaderEpoch } = result;
    const from = cursor.fetched;
    cursor.endOffset = Math.max(result.endOffset, cursor.endOffset);
    if (result.startOffset > from || nextOffset <= from) return;
    cursor.fetched = nextOffset;
    cursor.atLogStart = false;
    const push = (batch: ReadProgress['batches'][number] | undefined, end: number): void =>
      this.context.inbox.push({
        cursor,
        batch,
        error: undefined,
        index: 0,
        nextOffset: end,
        leaderEpoch,
      });
    const batches = result.batches
      .map((batch) => (result.startOffset < from ? batch.slice(batch.indexFrom(from)) : batch))
      .filter((batch) => batch.length > 0);
    if (batches.length === 0) push(undefined, nextOffset);
    batches.forEach((batch, i) => {
      const end = i === batches.length - 1 ? nextOffset : batch.offsetAt(batch.length - 1) + 1;
      push(batch.withTopic(cursor.named.topic), end);
    });
  }

  private acceptFailure(cursor: Cursor, { error: cause, resumeOffset }: ReadFailure): void {
    if (cursor.soughtDuringRead === this.reads) {
      // It may belong to the position before the seek. If it is real, it comes again.
      this.seek(cursor, cursor.fetched === cursor.position ? cursor.positionEpoch : UNKNOWN);
      return;
    }
    const { fetched: offset, named } = cursor;
    const remedy =
      resumeOffset === undefined
        ? ''
        : ` To go on, seek to offset ${resumeOffset}, or set onDataLoss: 'continue'.`;
    const error = new RecordError(
      cause instanceof MillraceError ? cause.code : 'READ_FAILED',
      `Cannot read ${named.topic} partition ${named.partition} at offset ${offset}: ${cause.message}${remedy}`,
      { ...named, offset },
      { cause, resumeOffset, retriable: isRetriable(cause) },
    );
    cursor.isTopicGone = ['TOPIC_RECREATED', 'TOPIC_NOT_FOUND'].includes(error.code);
    this.context.inbox.push({
      cursor,
      batch: undefined,
      error,
      index: 0,
      nextOffset: offset,
      leaderEpoch: UNKNOWN,
    });
  }
}
