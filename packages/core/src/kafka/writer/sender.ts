import { isRetriable } from '../../errors.js';
import { groupBy } from '../../group-by.js';
import type { RetryListener } from '../../transport/transport.js';
import { leaderIn, mayPass, type Cluster } from '../cluster.js';
import { Lane } from '../network/lane.js';
import { InitProducerId, Produce } from '../protocol/apis.js';
import { accepted } from '../protocol/broker-errors.js';
import { byTopic, indexByPartition } from '../protocol/topic-lists.js';
import { pauseBeforeRetry } from '../retry.js';
import { MAX_IN_FLIGHT, type PartitionQueue } from './partition-queue.js';
import { NO_PRODUCER, type Producer } from './pending-batch.js';
import { applyAnswer, applyFailure, type Shipment } from './produce-outcome.js';
import type { Transactions } from './transactions.js';

const MAX_REQUEST_BYTES = 4 * 1024 * 1024;

export interface SenderContext {
  cluster: Cluster;
  isIdempotent: boolean;
  transactions: Transactions | undefined;
  signal: AbortSignal;
  onRetry: RetryListener | undefined;
}

/** Gets the queues' batches to their leaders, several partitions to a request. */
export class Sender {
  /** Those with batches, the longest unserved first. */
  readonly queues = new Set<PartitionQueue>();
  private readonly context: SenderContext;
  private readonly lane: Lane;
  private readonly requestsInFlight = new Map<string, number>();
  private readonly tasks = new Set<Promise<unknown>>();
  private producer: Promise<Producer> | undefined;
  private isScheduled = false;

  constructor(context: SenderContext) {
    this.context = context;
    this.lane = new Lane(context.cluster.dialer);
    context.signal.addEventListener('abort', () => this.lane.close());
  }

  schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    process.nextTick(() => {
      this.isScheduled = false;
      if (!this.context.signal.aborted) this.pump();
    });
  }

  /** Resolves once no request is on its way, not even for a batch that has timed out. */
  async idle(): Promise<void> {
    while (this.tasks.size > 0) await Promise.all(this.tasks);
  }

  private track(work: Promise<void>): void {
    const task: Promise<unknown> = work.then(() => this.tasks.delete(task));
    this.tasks.add(task);
  }

  private pump(): void {
    const unprepared: PartitionQueue[] = [];
    for (const queue of this.queues) {
      queue.trim();
      if (queue.batches.length === 0) this.queues.delete(queue);
      else if (!queue.address && !queue.isAside && queue.inFlight === 0) unprepared.push(queue);
    }
    // Those in trouble pause first, which must not hold up the others.
    for (const group of groupBy(unprepared, (queue) => queue.lastError === undefined).values()) {
      this.track(this.prepare(group));
    }
    for (const [address, group] of groupBy(this.queues, (queue) => queue.address)) {
      if (address !== undefined) while (this.sendOne(address, group));
    }
  }

  private sendOne(address: string, queues: readonly PartitionQueue[]): boolean {
    const inFlight = this.requestsInFlight.get(address) ?? 0;
    if (inFlight >= MAX_IN_FLIGHT) return false;
    const now = performance.now();
    const shipments: Shipment[] = [];
    let bytes = 0;
    for (const queue of queues) {
      const batch = queue.peek(now);
      if (!batch || (bytes > 0 && bytes + batch.bytes.length > MAX_REQUEST_BYTES)) continue;
      bytes += batch.bytes.length;
      queue.dispatch(batch);
      shipments.push({ topic: queue.topic, queue, batch });
      this.queues.delete(queue);
      this.queues.add(queue);
    }
    if (shipments.length === 0) return false;
    this.requestsInFlight.set(address, inFlight + 1);
    this.track(this.produce(address, shipments, bytes));
    return true;
  }

  private async produce(
    address: string,
    shipments: readonly Shipment[],
    uploadBytes: number,
  ): Promise<void> {
    const { cluster, isIdempotent, transactions } = this.context;
    const timeoutMs = cluster.dialer.settings.requestTimeoutMs;
    const topics = byTopic(shipments, ({ queue, batch }) => ({
      partition: queue.partition,
      records: batch.bytes,
    }));
    const request = {
      transactionalId: transactions?.id,
      acks: isIdempotent ? -1 : 1,
      timeoutMs,
      topics,
    };
    // Without idempotence a repeat is stored twice, so a slow broker is waited out.
    const waitMs = isIdempotent ? 0 : timeoutMs;
    try {
      const reply = await this.lane.send(address, Produce, request, { waitMs, uploadBytes });
      const answerFor = indexByPartition(reply.topics);
      for (const shipment of shipments)
        applyAnswer(shipment, answerFor(shipment.queue), transactions);
    } catch (error) {
      for (const shipment of shipments) applyFailure(shipment, error, transactions);
    }
    for (const { queue, batch } of shipments) queue.land(batch);
    this.requestsInFlight.set(address, (this.requestsInFlight.get(address) ?? 1) - 1);
    this.schedule();
  }

  /** Finds the leaders, and gets the right to write to them. */
  private async prepare(queues: readonly PartitionQueue[]): Promise<void> {
    const { cluster, signal, onRetry } = this.context;
    for (const queue of queues) queue.isAside = true;
    const worst = queues.reduce((a, b) => (b.attempt > a.attempt ? b : a));
    try {
      if (worst.lastError !== undefined) {
        if (isRetriable(worst.lastError)) onRetry?.(worst.lastError, worst.attempt);
        await pauseBeforeRetry(worst.attempt, signal);
        for (const queue of queues) queue.attempt++;
      }
      const layouts = await cluster.layoutsForAttempt(
        queues.map(({ topic }) => topic),
        worst.attempt,
      );
      const addresses = new Map<PartitionQueue, string>();
      for (const queue of queues) {
        try {
          addresses.set(queue, leaderIn(layouts, queue).address);
        } catch (error) {
          this.setBack(queue, error);
        }
      }
      if (addresses.size > 0) await this.authorize([...addresses.keys()]);
      for (const [queue, address] of addresses) queue.address = address;
    } catch (error) {
      for (const queue of queues) this.setBack(queue, error);
    }
    for (const queue of queues) queue.isAside = false;
    this.schedule();
  }

  private setBack(queue: PartitionQueue, error: unknown): void {
    const { cluster, transactions } = this.context;
    const isSpoiled = transactions?.isSpoiled ?? false;
    if (mayPass(error, queue.attempt) && cluster.dialer.hasWorked && !isSpoiled)
      return queue.suspend(error);
    for (const batch of queue.batches) {
      if (batch.isSettled) continue;
      if (batch.mayBeStored) transactions?.spoil(error);
      queue.giveUp(batch, error);
    }
    // The next append starts over, with its own checks for a topic that is missing.
    queue.attempt = 1;
    queue.lastError = undefined;
  }

  private async authorize(queues: readonly PartitionQueue[]): Promise<void> {
    const { transactions, isIdempotent } = this.context;
    if (transactions) {
      const producer = await transactions.enlist(queues);
      for (const queue of queues) if (queue.producer !== producer) queue.adopt(producer);
      return;
    }
    for (const queue of queues) {
      if (queue.mustRenumber) {
        queue.renumber();
        // It has run out of epochs.
        if (!queue.producer) this.producer = undefined;
      }
      if (!queue.producer) queue.adopt(isIdempotent ? await this.producerId() : NO_PRODUCER);
    }
  }

  private producerId(): Promise<Producer> {
    const request = { ...NO_PRODUCER, transactionTimeoutMs: -1 };
    return (this.producer ??= this.context.cluster
      .askAny(InitProducerId, request)
      .then((reply) => accepted(reply, 'give this producer an id'))
      .catch((error: unknown) => {
        this.producer = undefined;
        throw error;
      }));
  }
}
