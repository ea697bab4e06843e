import { abortable } from '../clock.js';
import { hasCode, MillraceError } from '../errors.js';
import type { FlushPolicy, OpenContext, Segment, Sink, WriteContext } from '../pipeline/sink.js';
import type { RecordBatch } from '../records/record-batch.js';
import type { ProducerMessage } from './producer/messages.js';
import { producerSettings, type ProducerOptions } from './producer/producer-options.js';
import { PscProducer } from './producer/psc-producer.js';
import { SendBatchError } from './producer/send-call.js';

/** Records to a call, which keeps each turn of the event loop short. */
const SLICE_RECORDS = 4096;

export interface TopicSinkOptions extends Omit<
  ProducerOptions,
  'keySerializer' | 'valueSerializer' | 'transactionalId' | 'transactionTimeoutMs'
> {
  /** A name or URI, or a function of the source topic's plain name. The topic must exist. */
  topic: string | ((sourceTopic: string) => string);
  /** Writes each record to the partition of the same number, whatever its key. Default false. */
  keepPartition?: boolean;
  /** Adds the headers that say where a record came from. Dead letters always have them. */
  originHeaders?: boolean;
}

/**
 * Writes records to a topic, at least once: a copy to another cluster, or dead letters. Those get
 * the headers `millrace.reason` and `millrace.origin.{topic,partition,offset,timestamp}`.
 * @example
 * const deadLetter = new TopicSink({ brokers: ['localhost:9092'], topic: 'orders.rejected' });
 */
export class TopicSink implements Sink {
  readonly flush: FlushPolicy = { bytes: 1024 * 1024, intervalMs: 100 };
  readonly #options: TopicSinkOptions;
  readonly #partitionCounts = new Map<string, number>();
  #producer: PscProducer | undefined;
  /** One sink may serve several pipelines, and the last to close disconnects it. */
  #openings = 0;

  constructor(options: TopicSinkOptions) {
    if (!options.topic) throw new MillraceError('INVALID_OPTION', 'A TopicSink needs a topic.');
    producerSettings(options);
    this.#options = options;
  }

  async open({ topics, signal }: OpenContext): Promise<void> {
    this.#openings++;
    const counted = topics.map((source) => this.#partitionCount(this.#targetOf(source)));
    await abortable(Promise.all(counted), signal);
  }

  async write(segment: Segment, context: WriteContext): Promise<void> {
    const topic = this.#targetOf(segment.topic);
    const partitionCount = await abortable(this.#partitionCount(topic), context.signal);
    for (const batch of segment.batches) {
      for (let start = 0; start < batch.length; start += SLICE_RECORDS) {
        context.signal.throwIfAborted();
        const slice = batch.slice(start, start + SLICE_RECORDS);
        const messages = this.#messagesOf(segment, slice, topic, partitionCount);
        try {
          await abortable(this.#open().sendBatch(messages), context.signal);
        } catch (error) {
          rejectRefused(error, slice, context);
        }
      }
    }
  }

  async close(): Promise<void> {
    this.#openings = Math.max(this.#openings - 1, 0);
    if (this.#openings > 0) return;
    const producer = this.#producer;
    this.#producer = undefined;
    this.#partitionCounts.clear();
    await producer?.close();
  }

  #open(): PscProducer {
    // What is still unsent at the close belongs to a write that was given up, and comes again.
    return (this.#producer ??= new PscProducer({ closeTimeoutMs: 0, ...this.#options }));
  }

  #targetOf(sourceTopic: string): string {
    const { topic } = this.#options;
    return typeof topic === 'string' ? topic : topic(sourceTopic);
  }

  async #partitionCount(topic: string): Promise<number> {
    const count = this.#partitionCounts.get(topic) ?? (await this.#open().partitionCount(topic));
    this.#partitionCounts.set(topic, count);
    return count;
  }

  #messagesOf(
    segment: Segment,
    batch: RecordBatch,
    topic: string,
    partitionCount: number,
  ): ProducerMessage[] {
    const { keepPartition, originHeaders } = this.#options;
    const { rejectReasons } = segment;
    return Array.from(batch, ({ key, value, headers, offset, timestamp }) => {
      const added: Record<string, string | number> = {};
      if (rejectReasons) added['reason'] = rejectReasons.get(offset) ?? '';
      if (rejectReasons ?? originHeaders) {
        added['origin.topic'] = segment.topic;
        added['origin.partition'] = segment.partition;
        added['origin.offset'] = offset;
        added['origin.timestamp'] = timestamp;
      }
      for (const [name, text] of Object.entries(added)) {
        headers.push({ key: `millrace.${name}`, value: Buffer.from(String(text)) });
      }
      // Records with no key stay together, and so in order.
      const keyless = key === null ? segment.partition % partitionCount : undefined;
      const partition = keepPartition ? segment.partition : keyless;
      // Under its old timestamp, retention could delete a dead letter as soon as it is written.
      return {
        topic,
        key,
        value,
        headers,
        partition,
        timestamp: rejectReasons ? undefined : timestamp,
      };
    });
  }
}

/** A record that the topic will never take would otherwise stop every run at the same place. */
function rejectRefused(error: unknown, batch: RecordBatch, context: WriteContext): void {
  if (!(error instanceof SendBatchError)) throw error;
  for (const { index, error: cause } of error.failures) {
    if (hasCode(cause, 'RECORD_TOO_LARGE')) context.reject(batch, index, 'too large for the topic');
    else if (hasCode(cause, 'INVALID_MESSAGE'))
      context.reject(batch, index, 'refused by the topic');
    else throw cause;
  }
}
