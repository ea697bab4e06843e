import type { Message } from '@aws-sdk/client-sqs';
import { isRetriable, MillraceError } from '@millrace/core/errors';
import type { Queue } from '../aws/queue.js';

/** Keeps the messages of one receive hidden from other receivers until each is dealt with. */
export class Lease {
  readonly #queue: Queue;
  readonly #onOutage: (error: unknown) => void;
  readonly #held: Set<Message>;
  readonly #handled: Message[] = [];
  readonly #timer: NodeJS.Timeout;
  #renewal: Promise<void> | undefined;
  #failure: { error: unknown } | undefined;

  constructor(
    queue: Queue,
    messages: readonly Message[],
    visibilitySeconds: number,
    onOutage: (error: unknown) => void,
  ) {
    this.#queue = queue;
    this.#held = new Set(messages);
    this.#onOutage = onOutage;
    const renew = (): void => {
      this.#renewal ??= this.#settle(visibilitySeconds).finally(() => {
        this.#renewal = undefined;
      });
    };
    this.#timer = setInterval(renew, (visibilitySeconds * 1000) / 3).unref();
  }

  /** It is deleted with the others of its receive, or at the next renewal. */
  markHandled(message: Message): void {
    this.#held.delete(message);
    this.#handled.push(message);
  }

  /** It returns when its visibility timeout ends. */
  letExpire(message: Message): void {
    this.#held.delete(message);
  }

  /** Deletes what was handled and hands back the rest at once. */
  async end(): Promise<void> {
    clearInterval(this.#timer);
    await this.#renewal;
    await this.#settle(0);
    if (this.#failure) throw this.#failure.error;
  }

  async #settle(VisibilityTimeout: number): Promise<void> {
    const handled = this.#handled.splice(0).map(entryOf);
    await this.#attempt(handled, async (Entries) => {
      const { Failed = [] } = await this.#queue.call('DeleteMessageBatch', { Entries });
      if (Failed.length === 0) return;
      throw new MillraceError(
        'SQS_UNAVAILABLE',
        `${Failed.length} handled messages were not deleted from ${this.#queue.name} ` +
          `(${Failed[0]?.Code ?? ''}), so they will come again.`,
        { retriable: true },
      );
    });
    const held = [...this.#held].map((each, i) => ({ ...entryOf(each, i), VisibilityTimeout }));
    await this.#attempt(held, (Entries) =>
      this.#queue.call('ChangeMessageVisibilityBatch', { Entries }),
    );
  }

  /** A failure here loses nothing: the messages only come again. */
  async #attempt<Entry>(
    entries: Entry[],
    call: (entries: Entry[]) => Promise<unknown>,
  ): Promise<void> {
    if (entries.length === 0) return;
    await call(entries)
      .catch((error: unknown) => {
        if (!isRetriable(error)) throw error;
        this.#onOutage(error);
      })
      .catch((error: unknown) => (this.#failure ??= { error }));
  }
}

function entryOf(
  message: Message,
  index: number,
): { Id: string; ReceiptHandle: string | undefined } {
  return { Id: String(index), ReceiptHandle: message.ReceiptHandle };
}
