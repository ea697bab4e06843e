import { setMaxListeners } from 'node:events';
import {
  MemoryTransport,
  MillraceError,
  Router,
  type Clock,
  type Commit,
  type ConnectionOptions,
  type GroupListener,
  type GroupMember,
  type GroupOptions,
  type Isolation,
  type OffsetQuery,
  type Reader,
  type ReaderOptions,
  type TopicDescription,
  type TopicPartition,
  type Transport,
} from '@millrace/core';
import { Archive, CONCURRENT_REQUESTS, type ArchiveLocation } from '../archive/archive.js';
import { readCatalog, type Catalog } from '../archive/catalog.js';
import { forEachConcurrently } from '../concurrency.js';
import { ArchiveLog } from './archive-log.js';
import { ArchiveReader, type ReaderSources } from './archive-reader.js';

export interface ArchiveTransportOptions extends ArchiveLocation {
  /**
   * The cluster that the archive was made from; with `discovery`, `cluster` is its URI. It keeps the
   * groups and their commits. Without it those last only as long as this transport, and each topic
   * ends where its archive ended when first asked.
   */
  live?: ConnectionOptions & { cluster?: string };
  /** With no live cluster: by name, which topic is meant where several had that name. */
  topicIds?: Readonly<Record<string, string>>;
}

/**
 * Serves an envelope archive and then Kafka as one read-only log, with the original offsets.
 * @example
 * const store = new FileStore({ directory: './archive' });
 * const transport = new ArchiveTransport({ store, live: { brokers: ['localhost:9092'] } });
 */
export class ArchiveTransport implements Transport {
  readonly clock: Clock;
  readonly #archive: Archive;
  readonly #topicIds: ReadonlyMap<string, string>;
  readonly #router: Router;
  /** The live cluster, or else `#standIn`. */
  readonly #cluster: Transport;
  /** Keeps the groups where there is no live cluster. Its topics hold no records. */
  readonly #standIn: MemoryTransport | undefined;
  readonly #catalogs = new Map<string, Promise<Catalog>>();
  readonly #checkedTopicIds = new Set<string>();
  readonly #readers = new Set<Reader>();
  readonly #closed = new AbortController();

  constructor(options: ArchiveTransportOptions) {
    this.#archive = new Archive(options);
    this.#topicIds = new Map(Object.entries(options.topicIds ?? {}));
    this.#standIn = options.live ? undefined : new MemoryTransport();
    this.#router = new Router(options.live ?? { transport: this.#standIn });
    this.#cluster = this.#router.route(options.live?.cluster ?? '').transport;
    this.clock = this.#router.clock;
    setMaxListeners(0, this.#closed.signal);
  }

  async listTopics(): Promise<string[]> {
    if (!this.#standIn) return this.#cluster.listTopics();
    const topics = new Set<string>();
    for await (const { topic } of this.#archive.ranges({}, this.#closed.signal)) topics.add(topic);
    return [...topics];
  }

  async describeTopic(topic: string): Promise<TopicDescription> {
    if (this.#standIn) {
      const { topicId, partitionCount } = await this.#catalog(topic);
      return { topic, topicId, partitionCount };
    }
    const description = await this.#cluster.describeTopic(topic);
    await this.#checkSameTopic(description);
    return description;
  }

  async listOffsets(
    partitions: readonly TopicPartition[],
    at: OffsetQuery,
    isolation?: Isolation,
  ): Promise<number[]> {
    const offsets = this.#standIn
      ? await Promise.all(partitions.map((partition) => this.#archivedEnd(partition)))
      : await this.#cluster.listOffsets(partitions, at, isolation);
    if (at === 'latest') return offsets;

    const topicIds = new Map<string, string>();
    for (const { topic } of partitions) {
      if (!topicIds.has(topic)) topicIds.set(topic, (await this.describeTopic(topic)).topicId);
    }
    await forEachConcurrently(
      partitions.entries(),
      CONCURRENT_REQUESTS,
      async ([i, { topic, partition }]) => {
        const source = { topic, partition, topicId: topicIds.get(topic) ?? '' };
        const log = new ArchiveLog(this.#archive, source, this.#closed.signal);
        const archived = await (at === 'earliest' ? log.startOffset() : log.offsetAt(at.timestamp));
        offsets[i] = Math.min(offsets[i] ?? Infinity, archived ?? Infinity);
      },
    );
    return offsets;
  }

  async committed(
    groupId: string,
    partitions: readonly TopicPartition[],
  ): Promise<(Commit | undefined)[]> {
    await this.#prepareStandIn(partitions.map(({ topic }) => topic));
    return this.#cluster.committed(groupId, partitions);
  }

  async commit(groupId: string, commits: readonly Commit[]): Promise<void> {
    await this.#prepareStandIn(commits.map(({ topic }) => topic));
    await this.#cluster.commit(groupId, commits);
  }

  openReader(options: ReaderOptions = {}): Reader {
    this.#closed.signal.throwIfAborted();
    const sources: ReaderSources = {
      clock: this.clock,
      live: this.#standIn ? undefined : this.#cluster.openReader(options),
      openLog: async (position, signal) => {
        const { topic, partition } = position;
        const topicId = position.topicId ?? (await this.describeTopic(topic)).topicId;
        const [endOffset = 0] = await this.listOffsets([position], 'latest', options.isolation);
        return {
          log: new ArchiveLog(this.#archive, { topic, topicId, partition }, signal),
          endOffset,
        };
      },
      onClose: () => void this.#readers.delete(reader),
    };
    const reader = new ArchiveReader(sources, options);
    this.#readers.add(reader);
    return reader;
  }

  joinGroup(options: GroupOptions, listener: GroupListener): GroupMember {
    // The group notices a topic once it is there, and `describeTopic` says why one is not.
    this.#prepareStandIn(options.topics).catch(() => undefined);
    return this.#cluster.joinGroup(options, listener);
  }

  openWriter(): never {
    throw new MillraceError('READ_ONLY', 'An archive cannot be produced to. Use the live cluster.');
  }

  /** Leaves open the store, and a live transport that it was given. */
  async close(): Promise<void> {
    this.#closed.abort(new MillraceError('CLOSED', 'This transport is closed. Make a new one.'));
    await Promise.all([...this.#readers].map((reader) => reader.close()));
    await Promise.all([this.#router.close(), this.#standIn?.close()]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #archivedEnd({ topic, partition }: TopicPartition): Promise<number> {
    return (await this.#catalog(topic)).endOffsets.get(partition) ?? 0;
  }

  async #prepareStandIn(topics: readonly string[]): Promise<void> {
    if (this.#standIn) await Promise.all(topics.map((topic) => this.#catalog(topic)));
  }

  #catalog(topic: string): Promise<Catalog> {
    const known = this.#catalogs.get(topic);
    if (known) return known;
    const scope = { topic, topicId: this.#topicIds.get(topic) };
    const reading = readCatalog(this.#archive, scope, this.#closed.signal).then((catalog) => {
      this.#standIn?.createTopic(topic, { partitions: catalog.partitionCount });
      return catalog;
    });
    this.#catalogs.set(topic, reading);
    reading.catch(() => this.#catalogs.delete(topic));
    return reading;
  }

  /** Serving Kafka alone would look like a success, with all the history left out. */
  async #checkSameTopic({ topic, topicId }: TopicDescription): Promise<void> {
    if (this.#checkedTopicIds.has(`${topic}/${topicId}`)) return;
    let otherId: string | undefined;
    for await (const range of this.#archive.ranges({ topic }, this.#closed.signal)) {
      otherId = range.topicId === topicId ? undefined : range.topicId;
      if (otherId === undefined) break;
    }
    if (otherId === undefined) return void this.#checkedTopicIds.add(`${topic}/${topicId}`);
    throw new MillraceError(
      'ARCHIVE_OF_OTHER_TOPIC',
      `The archive of ${topic} is of the topic id ${otherId}, and the live topic's is ${topicId}, so ` +
        'their offsets are unrelated. Check the cluster, or read the archive without the live option.',
    );
  }
}
