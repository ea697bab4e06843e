import { checkTopicName } from '@millrace/uri';
import type { TopicPartition } from '../records/message.js';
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
  WriterOptions,
} from '../transport/transport.js';
import { Cluster, layoutIn } from './cluster.js';
import {
  commitRefused,
  fetchCommitted,
  groupKey,
  isFencedOff,
  sendCommit,
  splitCommits,
} from './group/commits.js';
import { KafkaMember } from './group/kafka-member.js';
import { listOffsets } from './list-offsets.js';
import { closedError } from './network/connection-errors.js';
import type { KafkaTransportOptions } from './options.js';
import { KafkaReader } from './reader/kafka-reader.js';
import { KafkaWriter } from './writer/kafka-writer.js';

/** A reader, member or writer. It stops when its signal aborts, and may abort it itself. */
interface Opened {
  readonly lifetime: AbortController;
}

/**
 * One Kafka cluster, of version 2.4 or later. It connects on first use. Clients make their own
 * from `brokers` or `discovery`; make one yourself to share it, and then close it yourself.
 * @example
 * const transport = new KafkaTransport({ brokers: ['localhost:9092'] });
 * console.log(await transport.listTopics());
 * await transport.close();
 */
export class KafkaTransport implements Transport {
  // Private in fact, so that logging a transport or a client shows no credential.
  readonly #cluster: Cluster;
  readonly #rack: string;
  readonly #opened = new Set<Opened>();
  #isClosed = false;

  constructor(options: KafkaTransportOptions) {
    this.#cluster = new Cluster(options);
    this.#rack = options.rack ?? '';
  }

  listTopics(): Promise<string[]> {
    return this.#cluster.retry(() => this.#cluster.listTopics());
  }

  async describeTopic(topic: string): Promise<TopicDescription> {
    checkTopicName(topic);
    const { topicId, leaders } = await this.#cluster.retry(async (attempt) =>
      layoutIn(await this.#cluster.layoutsForAttempt([topic], attempt + 1), topic),
    );
    return { topic, topicId, clusterId: this.#cluster.id, partitionCount: leaders.length };
  }

  listOffsets(
    partitions: readonly TopicPartition[],
    at: OffsetQuery,
    isolation: Isolation = 'read_committed',
  ): Promise<number[]> {
    const cluster = this.#cluster;
    const topics = partitions.map(({ topic }) => topic);
    return cluster.retry(async (attempt) => {
      const layouts = await cluster.layoutsForAttempt(topics, attempt);
      return listOffsets(cluster, layouts, partitions, at, isolation);
    });
  }

  async committed(
    groupId: string,
    partitions: readonly TopicPartition[],
  ): Promise<(Commit | undefined)[]> {
    if (partitions.length === 0) return [];
    return this.#cluster.retry(() => fetchCommitted(this.#cluster, groupId, partitions));
  }

  async commit(groupId: string, commits: readonly Commit[]): Promise<void> {
    const cluster = this.#cluster;
    const nobody = { groupId, memberId: '', generation: -1 };
    try {
      for (const part of splitCommits(groupId, commits)) {
        const send = (address: string): Promise<void> =>
          sendCommit(cluster.lane, address, nobody, part);
        await cluster.retry(() => cluster.atCoordinator(groupKey(groupId), send));
      }
    } catch (error) {
      if (!isFencedOff(error)) throw error;
      throw commitRefused(groupId, 'it has members. Stop them, or use another group.', error);
    }
  }

  openReader(options: ReaderOptions = {}): Reader {
    return this.#open(() => new KafkaReader(this.#cluster, this.#rack, options));
  }

  joinGroup(options: GroupOptions, listener: GroupListener): GroupMember {
    return this.#open(() => new KafkaMember(this.#cluster, options, listener));
  }

  openWriter(options: WriterOptions = {}): Writer {
    return this.#open(() => new KafkaWriter(this.#cluster, options));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    for (const opened of this.#opened) opened.lifetime.abort(closedError());
    this.#cluster.close();
    return Promise.resolve();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #open<Thing extends Opened>(make: () => Thing): Thing {
    if (this.#isClosed) throw closedError();
    const thing = make();
    this.#opened.add(thing);
    thing.lifetime.signal.addEventListener('abort', () => this.#opened.delete(thing));
    return thing;
  }
}
