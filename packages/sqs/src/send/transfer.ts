import type { Outgoing } from './message-builder.js';

/** A message on its way, with the one that must wait for it. */
export interface Ticket {
  readonly message: Outgoing;
  readonly transfer: Transfer;
  /** The next message of its FIFO group. */
  next?: Ticket;
  failures: number;
}

/** The messages of one write, until all are accepted or one has failed. */
export class Transfer {
  /** The messages that wait for no other. */
  readonly firstTickets: Ticket[] = [];
  /** Settles only with no call in flight, so that a retry cannot overtake this attempt. */
  readonly done: Promise<void>;
  readonly signal: AbortSignal;
  readonly #onAccepted: (message: Outgoing) => void;
  #settle!: { resolve(): void; reject(error: unknown): void };
  #failure: { error: unknown } | undefined;
  #unaccepted: number;
  #inFlight = 0;

  constructor(
    messages: readonly Outgoing[],
    signal: AbortSignal,
    onAccepted: (message: Outgoing) => void,
  ) {
    this.signal = signal;
    this.#onAccepted = onAccepted;
    this.#unaccepted = messages.length;
    this.done = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));

    const lastOfGroup = new Map<string, Ticket>();
    for (const message of messages) {
      const ticket: Ticket = { message, transfer: this, failures: 0 };
      const group = message.entry.MessageGroupId;
      const previous = group === undefined ? undefined : lastOfGroup.get(group);
      if (previous) previous.next = ticket;
      else this.firstTickets.push(ticket);
      if (group !== undefined) lastOfGroup.set(group, ticket);
    }
    this.#settleIfOver();
  }

  get isStopped(): boolean {
    return this.#failure !== undefined || this.signal.aborted;
  }

  depart(): void {
    this.#inFlight++;
  }

  /** Follows each `depart`, after any `accept` or `fail` of that message. */
  land(): void {
    this.#inFlight--;
    this.#settleIfOver();
  }

  accept(message: Outgoing): void {
    this.#unaccepted--;
    this.#onAccepted(message);
  }

  fail(error: unknown): void {
    this.#failure ??= { error };
    this.#settleIfOver();
  }

  #settleIfOver(): void {
    if (this.#inFlight > 0) return;
    if (this.#failure) this.#settle.reject(this.#failure.error);
    else if (this.#unaccepted === 0) this.#settle.resolve();
  }
}
