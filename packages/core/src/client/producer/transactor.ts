import { randomUUID } from 'node:crypto';
import { hasCode, isRetriable, messageOf, MillraceError } from '../../errors.js';
import type { Bytes } from '../../records/message.js';
import type { Route, Router } from '../../routing/router.js';
import { routeTopic } from '../client-errors.js';
import { consumedOffsets, type ConsumedOffsets, type OffsetSource } from '../consumed-offsets.js';
import { TaskQueue } from '../waiting.js';
import { ClusterOutbox, type OutboxContext } from './cluster-outbox.js';
import type { MessageId, ProducerMessage } from './messages.js';
import { Sender, type SenderOptions } from './sender.js';

/** Sends that are stored together or not at all. If one fails, the transaction aborts. */
export interface Transaction<Value = Bytes, Key = Bytes> {
  send(message: ProducerMessage<Value, Key>): Promise<MessageId>;
  sendBatch(messages: readonly ProducerMessage<Value, Key>[]): Promise<MessageId[]>;
}

export interface TransactionOptions {
  /**
   * A `PscConsumer` with `autoCommit: false`. All that it has handed out is committed with the
   * transaction. After an abort it reads again from its last commit.
   */
  consumer?: OffsetSource;
}

type Work<Result> = (transaction: Transaction<unknown, unknown>) => Result | Promise<Result>;

/** Runs a producer's transactions, one at a time. */
export class Transactor {
  readonly id: string;
  readonly queue = new TaskQueue();
  readonly outboxes = new Map<string, ClusterOutbox>();
  private readonly hasRandomId: boolean;
  private readonly router: Router;
  private readonly context: OutboxContext;
  private readonly sending: Omit<SenderOptions, 'outboxFor'>;
  /** The cluster that the running transaction has touched. */
  private cluster: string | undefined;

  constructor(
    router: Router,
    context: OutboxContext,
    sending: Omit<SenderOptions, 'outboxFor'>,
    id: string | undefined,
  ) {
    this.router = router;
    this.context = context;
    this.sending = sending;
    this.id = id ?? `millrace-${randomUUID()}`;
    this.hasRandomId = id === undefined;
  }

  run<Result>(work: Work<Result>, { consumer }: TransactionOptions): Promise<Result> {
    const offsets = consumer?.[consumedOffsets]();
    return this.queue.run(async () => {
      let isCommitting = false;
      this.cluster = undefined;
      try {
        const result = await this.perform(work);
        if (offsets) await this.addOffsets(offsets);
        isCommitting = true;
        await this.outbox?.writer.endTransaction('commit');
        offsets?.onCommitted();
        return result;
      } catch (error) {
        const isAborted = await this.abort();
        offsets?.onAborted();
        if (this.hasTimedOut(error)) throw timedOut(error);
        if (isAborted || !isCommitting || !isRetriable(error)) throw error;
        throw new MillraceError(
          'TRANSACTION_UNCERTAIN',
          'The commit of a transaction got no answer, so all of it is stored or none. Check ' +
            `which before sending it again. ${messageOf(error)}`,
          // A consumer goes back to what was really committed, so going on doubles nothing.
          { cause: error, retriable: offsets !== undefined },
        );
      }
    });
  }

  init(route: Route): Promise<void> {
    return this.queue.run(() => {
      this.cluster = undefined;
      return this.enlist(route).writer.initTransactions();
    });
  }

  /** Resolves once the work and all its sends have, awaited or not. */
  private async perform<Result>(work: Work<Result>): Promise<Result> {
    const failures: unknown[] = [];
    const sender = new Sender({
      ...this.sending,
      outboxFor: (name) => {
        const route = routeTopic(this.router, name);
        return this.enlist(route).topic(route.topic);
      },
      onFailure: (error, records) => {
        failures.push(error);
        this.sending.onFailure(error, records);
      },
    });
    // The transaction reports a send's failure, so one that nobody awaits must not end the process.
    const watched = <T>(sent: Promise<T>): Promise<T> => {
      sent.catch((error: unknown) => failures.push(error));
      return sent;
    };
    let result: Result;
    try {
      result = await work({
        send: (message) => watched(sender.send(message)),
        sendBatch: (messages) => watched(sender.sendBatch(messages)),
      });
    } finally {
      const late =
        'This transaction has ended. Send from inside its function, and await that work.';
      sender.refuse(new MillraceError('TRANSACTION_ENDED', late));
      await this.outbox?.flushUntil(sender.calls.settled());
    }
    if (failures.length > 0) throw failures[0];
    return result;
  }

  private async addOffsets(offsets: ConsumedOffsets): Promise<void> {
    for (const { route, member, commits } of offsets.collect()) {
      await this.enlist(route).writer.commitInTransaction(member, commits);
    }
  }

  private get outbox(): ClusterOutbox | undefined {
    return this.cluster === undefined ? undefined : this.outboxes.get(this.cluster);
  }

  private enlist(route: Route): ClusterOutbox {
    this.context.closed.throwIfAborted();
    if ((this.cluster ??= route.cluster) !== route.cluster) {
      throw new MillraceError(
        'TRANSACTION_SPANS_CLUSTERS',
        `A transaction covers one cluster, but this one touches both '${this.cluster}' and ` +
          `'${route.cluster}'. Use one transaction for each.`,
      );
    }
    const outbox = this.outbox ?? new ClusterOutbox(this.context, route, this.id);
    this.outboxes.set(route.cluster, outbox);
    return outbox;
  }

  /** If this fails too, the cluster aborts by itself at the transaction's timeout. */
  private async abort(): Promise<boolean> {
    const { outbox, cluster = '' } = this;
    try {
      await outbox?.writer.endTransaction('abort');
      return true;
    } catch (error) {
      if (this.hasTimedOut(error)) {
        this.outboxes.delete(cluster);
        await outbox?.close(error as Error);
      }
      return false;
    }
  }

  /** Nobody else has a random id, so only the timeout can fence it, and we may start afresh. */
  private hasTimedOut(error: unknown): boolean {
    const refusal = hasCode(error, 'TRANSACTION_UNCERTAIN') ? (error as Error).cause : error;
    return this.hasRandomId && hasCode(refusal, 'PRODUCER_FENCED');
  }
}

function timedOut(cause: unknown): MillraceError {
  return new MillraceError(
    'TRANSACTION_FAILED',
    'The cluster aborted a transaction that outlasted transactionTimeoutMs. Run it again.',
    { cause, retriable: true },
  );
}
