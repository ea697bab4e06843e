import type { Clock } from '../../clock.js';
import { MillraceError } from '../../errors.js';
import type { RecordBatch } from '../../records/record-batch.js';
import type { Decoded, Decoder } from './decoder.js';
import type { Inbox, RecordChunk } from './inbox.js';
import type { TurnTaker } from './turn-taker.js';

const DONE: IteratorReturnResult<undefined> = { done: true, value: undefined };

/** The consumer, as its reading loop sees it. */
export interface ReadSource {
  readonly inbox: Inbox;
  readonly decoder: Decoder;
  readonly clock: Clock;
  readonly turns: TurnTaker;
  /** Set by `close` and by a failure. While it is, `check` decides what a read does. */
  interrupted: boolean;
  /** The one loop or poll that is under way. Two would mark each other's records as finished. */
  reading: Reading | undefined;
  /** False once closed. Throws if the consumer has failed. */
  check(): boolean;
  isSubscribed(): boolean;
  /** Commits what is finished, if that is automatic. Never rejects. */
  commitFinished(): Promise<void>;
}

/** One loop or one poll. Asking for more is what marks the last records as finished. */
export class Reading {
  protected readonly source: ReadSource;
  protected readonly inbox: Inbox;
  protected readonly turns: TurnTaker;
  /** Set once it should hand out no more. */
  protected stopped = false;

  constructor(source: ReadSource) {
    this.source = source;
    this.inbox = source.inbox;
    this.turns = source.turns;
  }

  protected begin(): void {
    if (!this.source.isSubscribed()) {
      throw new MillraceError('NOT_SUBSCRIBED', 'Call subscribe() or assign() before reading.');
    }
    if (this.source.reading) throw concurrentReadError();
    this.source.reading = this;
  }

  protected stop(): void {
    this.stopped = true;
    this.inbox.wake();
  }

  /** Waits for records. Undefined once stopped or closed. Use the chunk only if it is `current`. */
  protected async nextChunk(): Promise<RecordChunk | undefined> {
    if (this.turns.look()) await this.turns.giveTurn();
    while (!this.stopped && this.source.check()) {
      const chunk = this.inbox.peek();
      if (chunk) return chunk;
      await this.inbox.changed();
    }
    return undefined;
  }
}

/** The iterator behind `for await`. It is written out, as a generator costs three promises a step. */
abstract class Loop<Item> extends Reading implements AsyncIterableIterator<Item> {
  /** Whether this owns the consumer, and no `next` is pending. */
  protected isReady = false;
  private hasEnded = false;
  private readonly signal: AbortSignal | undefined;
  private readonly onAbort = (): void => this.stop();

  constructor(source: ReadSource, signal: AbortSignal | undefined) {
    super(source);
    this.signal = signal;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<Item>> {
    return this.nextSlowly();
  }

  /** A break and a throw look the same from here, so what the loop holds is not finished. */
  async return(): Promise<IteratorResult<Item>> {
    await this.end();
    return DONE;
  }

  /** Undefined if the records were dropped or went stale meanwhile. */
  protected abstract take(chunk: RecordChunk): Item | undefined | Promise<Item | undefined>;

  protected async nextSlowly(pending?: Promise<Item | undefined>): Promise<IteratorResult<Item>> {
    if (this.hasEnded) return DONE;
    if (this.source.reading !== this) this.start();
    else if (!this.isReady) throw concurrentReadError();
    this.isReady = false;
    try {
      let value = pending && (await pending);
      while (value === undefined) {
        if (this.source.reading === this) this.inbox.finishHand();
        const chunk = await this.nextChunk();
        if (!chunk) return await this.return();
        if (chunk === this.inbox.current && !this.stopped) value = await this.take(chunk);
      }
      this.isReady = true;
      return { done: false, value };
    } catch (error) {
      await this.end();
      throw error;
    }
  }

  private start(): void {
    this.begin();
    this.stopped = this.signal?.aborted ?? false;
    this.signal?.addEventListener('abort', this.onAbort);
  }

  private async end(): Promise<void> {
    this.hasEnded = true;
    this.isReady = false;
    if (this.source.reading !== this) return;
    this.stop();
    this.signal?.removeEventListener('abort', this.onAbort);
    this.inbox.returnHand();
    this.source.reading = undefined;
    await this.source.commitFinished();
  }
}

export class MessageLoop extends Loop<Decoded> {
  override next(): Promise<IteratorResult<Decoded>> {
    const { inbox, source } = this;
    const chunk = inbox.current;
    if (!chunk || !this.isReady || this.stopped || source.interrupted || this.turns.isDue()) {
      return this.nextSlowly();
    }
    inbox.finishHand();
    const value = this.take(chunk);
    if (value === undefined || value instanceof Promise) return this.nextSlowly(value);
    return Promise.resolve({ done: false, value });
  }

  protected take(chunk: RecordChunk): Decoded | undefined | Promise<Decoded | undefined> {
    const decoded = this.source.decoder.decode(chunk);
    if (!(decoded instanceof Promise)) return this.hand(chunk, decoded);
    return decoded.then((settled) => this.hand(chunk, settled));
  }

  /** User code ran during the decoding, and may have sought, paused or left. */
  private hand(chunk: RecordChunk, message: Decoded | null): Decoded | undefined {
    if (chunk !== this.inbox.current || this.stopped) return undefined;
    this.inbox.take(chunk, 1);
    return message ?? undefined;
  }
}

export class BatchLoop extends Loop<RecordBatch> {
  private readonly maxRecords: number;

  constructor(source: ReadSource, signal: AbortSignal | undefined, maxRecords: number) {
    super(source, signal);
    this.maxRecords = maxRecords;
  }

  protected take(chunk: RecordChunk): RecordBatch {
    const { batch, index } = chunk;
    const count = Math.min(batch.length - index, this.maxRecords);
    this.inbox.take(chunk, count);
    return batch.slice(index, index + count);
  }
}

export class Poll extends Reading {
  async run(timeoutMs: number, maxRecords: number): Promise<Decoded[]> {
    this.begin();
    const cancel = this.source.clock.schedule(timeoutMs, () => this.stop());
    try {
      for (;;) {
        this.inbox.finishHand();
        if (!(await this.nextChunk())) return [];
        const messages = await this.gather(maxRecords);
        if (messages.length > 0) return messages;
      }
    } catch (error) {
      this.inbox.returnHand();
      throw error;
    } finally {
      cancel();
      this.source.reading = undefined;
    }
  }

  private async gather(maxRecords: number): Promise<Decoded[]> {
    const { inbox } = this;
    const { purges } = inbox;
    const messages: Decoded[] = [];
    for (let count = 0, chunk = inbox.current; chunk; chunk = inbox.peek()) {
      let decoded = this.source.decoder.decode(chunk);
      try {
        if (decoded instanceof Promise) decoded = await decoded;
      } catch (error) {
        // The records before it go out first. The next poll meets it again.
        if (count === 0) throw error;
        break;
      }
      if (inbox.purges !== purges) break;
      inbox.take(chunk, 1);
      if (decoded) messages.push(decoded);
      if (++count === maxRecords) break;
    }
    if (inbox.purges === purges) return messages;
    inbox.returnHand();
    return [];
  }
}

function concurrentReadError(): MillraceError {
  return new MillraceError(
    'CONCURRENT_READ',
    'This consumer is already being read. Use one loop or poll at a time; to work in parallel, ' +
      'take batches or start more consumers.',
  );
}
