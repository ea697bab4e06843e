import { MillraceError } from '../errors.js';
import { KafkaTransport } from '../kafka/kafka-transport.js';
import { closedError } from '../kafka/network/connection-errors.js';
import type { TopicPartition } from '../records/message.js';
import { sharedController } from '../signals.js';
import type {
  Commit,
  GroupListener,
  GroupMember,
  GroupOptions,
  Isolation,
  OffsetQuery,
  Reader,
  ReaderOptions,
  TopicDescription,
  Transport,
  Writer,
} from '../transport/transport.js';
import { Brokers } from './brokers.js';
import { MemqMember } from './memq-member.js';
import { MemqReader } from './memq-reader.js';
import { ObjectSource } from './object-source.js';
import {
  firstOffsetOf,
  fromNotificationCommit,
  meanRecordsOf,
  toNotificationCommit,
} from './offsets.js';
import { settingsOf, type MemqTransportOptions } from './options.js';
import { scanToTime } from './seek-time.js';
import { Topics } from './topics.js';

/**
 * One MemQ cluster, read-only. Clients make their own for `rn:memq:` URIs; make one yourself to
 * fetch objects straight from storage, or to name the Kafka cluster of the notifications.
 * @example
 * const transport = new MemqTransport({
 *   brokers: ['memq-1:9092'],
 *   notifications: { brokers: ['kafka-1:9092'] },
 * });
 */
export class MemqTransport implements Transport {
  readonly #lifetime = sharedController();
  readonly #brokers: Brokers;
  readonly #topics: Topics;
  readonly #objects: ObjectSource;
  readonly #kafka: Transport;

  constructor(options: MemqTransportOptions) {
    const settings = settingsOf(options);
    const { brokers: given, ...kafka } = options.notifications ?? {};
    this.#brokers = new Brokers(settings, this.#lifetime.signal);
    this.#topics = new Topics(this.#brokers, given === undefined);
    this.#objects = new ObjectSource(this.#brokers, this.#topics, settings);
    this.#kafka = new KafkaTransport({
      ...kafka,
      brokers: async () => {
        const memq = await this.#brokers.endpoint();
        const found =
          typeof given === 'function'
            ? await given()
            : { brokers: given ?? (await this.#topics.notificationBrokers()) };
        const ssl = found.ssl ?? kafka.ssl ?? memq.ssl;
        // A login that was given for TLS never goes out in the clear.
        const sasl = found.sasl ?? kafka.sasl ?? (memq.ssl && !ssl ? undefined : memq.sasl);
        return { brokers: found.brokers, ssl, sasl };
      },
    });
  }

  async listTopics(): Promise<string[]> {
    return (await this.#brokers.metadata()).map(({ name }) => name);
  }

  async describeTopic(topic: string): Promise<TopicDescription> {
    this.#topics.forget(topic);
    const { notificationTopic } = await this.#topics.get(topic);
    return { ...(await this.#kafka.describeTopic(notificationTopic)), topic };
  }

  async listOffsets(
    partitions: readonly TopicPartition[],
    at: OffsetQuery,
    isolation?: Isolation,
  ): Promise<number[]> {
    const offsets = (
      await this.#kafka.listOffsets(await this.#followed(partitions), at, isolation)
    ).map(firstOffsetOf);
    if (typeof at === 'string') return offsets;
    // A notification is later than its records, so the object that it names may start too early.
    const ends = await this.listOffsets(partitions, 'latest', isolation);
    const open = (options: ReaderOptions): Reader => this.openReader({ ...options, isolation });
    for (const [i, partition] of partitions.entries()) {
      offsets[i] = await scanToTime(
        open,
        { ...partition, offset: offsets[i] ?? 0 },
        ends[i] ?? 0,
        at.timestamp,
      );
    }
    return offsets;
  }

  estimateRecords(partition: TopicPartition, startOffset: number, endOffset: number): number {
    return this.#topics.counts.between(partition, startOffset, endOffset);
  }

  async committed(
    groupId: string,
    partitions: readonly TopicPartition[],
  ): Promise<(Commit | undefined)[]> {
    const stored = await this.#kafka.committed(groupId, await this.#followed(partitions));
    return partitions.map((partition, i) => {
      if (!stored[i]) return undefined;
      this.#topics.counts.suggestMean(partition.topic, meanRecordsOf(stored[i]));
      return fromNotificationCommit(stored[i], partition);
    });
  }

  async commit(groupId: string, commits: readonly Commit[]): Promise<void> {
    const converted = await this.#topics.map(commits, (commit, notificationTopic) =>
      toNotificationCommit(commit, notificationTopic, this.#topics.counts.mean(commit.topic)),
    );
    await this.#kafka.commit(groupId, converted);
  }

  openReader(options: ReaderOptions = {}): Reader {
    return new MemqReader(this.#topics, this.#objects, this.#kafka, options);
  }

  joinGroup(options: GroupOptions, listener: GroupListener): GroupMember {
    this.#lifetime.signal.throwIfAborted();
    return new MemqMember(this.#topics, this.#kafka, options, listener, this.#lifetime.signal);
  }

  openWriter(): Writer {
    throw new MillraceError(
      'READ_ONLY',
      "MemQ topics are read-only here. Write to them with MemQ's own producer.",
    );
  }

  close(): Promise<void> {
    this.#lifetime.abort(closedError());
    return this.#kafka.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #followed(partitions: readonly TopicPartition[]): Promise<TopicPartition[]> {
    return this.#topics.map(partitions, ({ partition }, topic) => ({ topic, partition }));
  }
}
