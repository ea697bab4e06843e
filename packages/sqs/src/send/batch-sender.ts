import type { BatchResultErrorEntry } from '@aws-sdk/client-sqs';
import { abortable, backoffMs, MillraceError, systemClock } from '@millrace/core';
import type { Queue } from '../aws/queue.js';
import { isThrottling } from '../aws/sqs-errors.js';
import { ATTRIBUTE } from '../formats/attributes.js';
import type { Outgoing } from './message-builder.js';
import { Transfer, type Ticket } from './transfer.js';

const MAX_BATCH_ENTRIES = 10;
/** Then the pipeline takes over, which reports the outage. */
const MAX_ENTRY_FAILURES = 4;

export interface SenderSettings {
  maxInFlight: number;
  maxBatchBytes: number;
  onCall(payloadBytes: number): void;
}

/**
 * Sends the messages of all partitions in shared batches. SQS may accept an entry that follows a
 * failed one, so a FIFO message joins the line only once the one before it in its group is accepted.
 */
export class BatchSender {
  readonly #queue: Queue;
  readonly #settings: SenderSettings;
  #line: Ticket[] = [];
  #front = 0;
  #inFlight = 0;

  constructor(queue: Queue, settings: SenderSettings) {
    this.#queue = queue;
    this.#settings = settings;
  }

  /** Resolves once SQS has accepted every message. */
  send(
    messages: readonly Outgoing[],
    signal: AbortSignal,
    onAccepted: (message: Outgoing) => void,
  ): Promise<void> {
    const transfer = new Transfer(messages, signal, onAccepted);
    this.#join(transfer.firstTickets);
    return abortable(transfer.done, signal);
  }

  #join(tickets: readonly Ticket[]): void {
    for (const ticket of tickets) this.#line.push(ticket);
    // Segments that were cut together can then share calls.
    setImmediate(() => this.#dispatch());
  }

  #dispatch(): void {
    while (this.#inFlight < this.#settings.maxInFlight) {
      const batch = this.#takeBatch();
      if (batch.length === 0) break;
      void this.#sendBatch(batch);
    }
    if (this.#front * 2 >= this.#line.length) {
      this.#line = this.#line.slice(this.#front);
      this.#front = 0;
    }
  }

  #takeBatch(): Ticket[] {
    const batch: Ticket[] = [];
    for (let bytes = 0; batch.length < MAX_BATCH_ENTRIES; this.#front++) {
      const ticket = this.#line[this.#front];
      if (!ticket) break;
      if (ticket.transfer.isStopped) continue;
      bytes += ticket.message.bytes;
      if (bytes > this.#settings.maxBatchBytes) break;
      batch.push(ticket);
    }
    return batch;
  }

  async #sendBatch(batch: readonly Ticket[]): Promise<void> {
    this.#inFlight++;
    let bytes = 0;
    const Entries = batch.map(({ message, transfer }, index) => {
      transfer.depart();
      bytes += message.bytes;
      return { ...message.entry, Id: String(index) };
    });
    this.#settings.onCall(bytes);
    try {
      const reply = await this.#queue.call('SendMessageBatch', { Entries });
      const accepted = new Set(reply.Successful?.map(({ Id }) => Id));
      const failures = new Map(reply.Failed?.map((failure) => [failure.Id, failure]));
      batch.forEach((ticket, index) => {
        const id = String(index);
        if (accepted.has(id)) this.#onAccepted(ticket);
        else this.#onFailed(ticket, failures.get(id));
      });
    } catch (error) {
      for (const { transfer } of batch) transfer.fail(error);
    }
    for (const { transfer } of batch) transfer.land();
    this.#inFlight--;
    this.#dispatch();
  }

  #onAccepted({ transfer, message, next }: Ticket): void {
    transfer.accept(message);
    if (next) this.#line.push(next);
  }

  #onFailed(ticket: Ticket, failure: BatchResultErrorEntry | undefined): void {
    const { transfer, message } = ticket;
    const retriable = !failure?.SenderFault || isThrottling(failure.Code);
    if (retriable && ++ticket.failures < MAX_ENTRY_FAILURES) {
      setTimeout(() => this.#join([ticket]), backoffMs(systemClock, ticket.failures));
      return;
    }
    const source = message.entry.MessageAttributes?.[ATTRIBUTE.source]?.StringValue ?? '';
    const why = failure ? [failure.Code, failure.Message].join(' ').trim() : 'no answer for it';
    transfer.fail(
      new MillraceError(
        retriable ? 'SQS_UNAVAILABLE' : 'SQS_REQUEST_REFUSED',
        `The queue ${this.#queue.name} did not take the message for ${source}: ${why}`,
        { retriable },
      ),
    );
  }
}
