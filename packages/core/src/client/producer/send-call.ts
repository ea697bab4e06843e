import { isRetriable, messageOf, MillraceError } from '../../errors.js';
import { deferred, type Deferred } from '../waiting.js';
import type { MessageId } from './messages.js';

export interface SendFailure {
  /** The message's place in the list given to `sendBatch`. */
  index: number;
  error: unknown;
}

/** Some messages of a `sendBatch` failed. Its code is that of the first failure. */
export class SendBatchError extends MillraceError {
  override readonly name = 'SendBatchError';
  readonly failures: readonly SendFailure[];
  /** In the order of the messages, and undefined for those that failed. */
  readonly ids: readonly (MessageId | undefined)[];

  constructor(failures: readonly SendFailure[], ids: readonly (MessageId | undefined)[]) {
    const { index = 0, error: cause } = failures[0] ?? {};
    super(
      cause instanceof MillraceError ? cause.code : 'SEND_FAILED',
      `${failures.length} of ${ids.length} messages failed, and any others were stored. ` +
        `The first is at index ${index}: ${messageOf(cause)}`,
      // Repeating a call that partly succeeded would double that part.
      { cause, retriable: failures.length === ids.length && isRetriable(cause) },
    );
    this.failures = failures;
    this.ids = ids;
  }
}

/** The calls made between two flushes. Counting them costs less than listing them. */
class Cohort {
  readonly finished: Deferred = deferred();
  readonly onFailure: (error: unknown, records: number) => void;
  /** Starts at one, which the flush that ends the cohort takes away. */
  unsettled = 1;

  constructor(onFailure: Cohort['onFailure']) {
    this.onFailure = onFailure;
  }

  settleOne(): void {
    if (--this.unsettled === 0) this.finished.resolve();
  }
}

/** Knows when the calls made so far have settled. */
export class CallTracker {
  cohort: Cohort;
  private earlier: Promise<unknown> = Promise.resolve();

  constructor(onFailure: Cohort['onFailure']) {
    this.cohort = new Cohort(onFailure);
  }

  async settled(): Promise<void> {
    const { cohort } = this;
    this.cohort = new Cohort(cohort.onFailure);
    cohort.settleOne();
    await (this.earlier = this.earlier.then(() => cohort.finished.promise));
  }
}

/** One `send` or `sendBatch`. It settles once each of its messages is stored or has failed. */
export class SendCall<Result extends MessageId | MessageId[] = MessageId | MessageId[]> {
  readonly promise: Promise<Result>;
  private readonly result: Result;
  private readonly cohort: Cohort;
  private remaining: number;
  private errors: Map<MessageId, unknown> | undefined;
  private resolve!: (result: never) => void;
  private reject!: (error: unknown) => void;

  /** `result` is filled in as the messages are stored. */
  constructor(tracker: CallTracker, result: Result, count: number) {
    this.result = result;
    this.remaining = count;
    this.cohort = tracker.cohort;
    this.cohort.unsettled++;
    this.promise = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
  }

  settleOne(): void {
    if (--this.remaining > 0) return;
    if (this.errors) {
      const error = errorOf(this.result, this.errors);
      this.reject(error);
      this.cohort.onFailure(error, this.errors.size);
    } else {
      this.resolve(this.result as never);
    }
    this.cohort.settleOne();
  }

  fail(id: MessageId, error: unknown): void {
    (this.errors ??= new Map()).set(id, error);
    this.settleOne();
  }
}

function errorOf(result: MessageId | MessageId[], errors: Map<MessageId, unknown>): unknown {
  if (!Array.isArray(result)) return errors.get(result);
  return new SendBatchError(
    result.flatMap((id, index) => (errors.has(id) ? [{ index, error: errors.get(id) }] : [])),
    result.map((id) => (errors.has(id) ? undefined : id)),
  );
}
