import { TopicUri } from '@millrace/uri';
import { systemClock, type Clock } from '../clock.js';
import { integerOption } from '../errors.js';
import type { Message, TopicPartition } from '../records/message.js';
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
import type { Fault, FaultHook, Operation } from './faults.js';
import { MemoryCluster, type MemoryTopicOptions } from './memory-cluster.js';
import { MemoryMember } from './memory-member.js';
import { MemoryProcess } from './memory-process.js';
import { MemoryReader } from './memory-reader.js';
import { MemoryWriter } from './memory-writer.js';
import type { PartitionLog } from './partition-log.js';
import { seedTopic, type MemoryRecord } from './seed-topic.js';

export interface MemoryTransportOptions {
  /** Pass a `ManualClock`, and whoever uses this transport keeps time by it. */
  clock?: Clock;
}

/**
 * A Kafka cluster in memory, for tests: groups, rebalances, fencing, transactions, and faults that
 * you script. Its own methods take a topic's name or its URI.
 * @example
 * const transport = new MemoryTransport();
 * transport.createTopic('orders', { partitions: 4 });
 * transport.produce('orders', ['{"id":1}', { key: 'k', value: '{"id":2}' }]);
 * transport.failNext('commit', { type: 'lose-ack' });
 */
export class MemoryTransport implements Transport {
  private cluster: MemoryCluster;
  private process: MemoryProcess;

  constructor({ clock = systemClock }: MemoryTransportOptions = {}) {
    this.cluster = new MemoryCluster(clock);
    this.process = new MemoryProcess(clock);
  }

  /** The cluster's clock, except that its timers freeze with this process. */
  get clock(): Clock {
    return this.process.clock;
  }

  createTopic(topic: string, options: MemoryTopicOptions = {}): void {
    this.cluster.createTopic(plainName(topic), options);
  }

  /** Deletes its commits too. */
  deleteTopic(topic: string): void {
    this.cluster.deleteTopic(plainName(topic));
  }

  /** Adds `count` more. */
  addPartitions(topic: string, count = 1): void {
    this.cluster.addPartitions(plainName(topic), count);
  }

  /** Stores records at once. Keys are placed as a producer would; the rest take turns. */
  produce(topic: string, records: Iterable<MemoryRecord>): void {
    seedTopic(this.cluster, plainName(topic), records);
  }

  /** The committed records of one partition, or of each in turn. */
  messages(topic: string, partition?: number): Message[] {
    const batches = this.logs(topic, partition).flatMap((log) => log.committedBatches());
    return batches.flatMap((batch) => [...batch]);
  }

  /** The values of `messages`, read as UTF-8. */
  texts(topic: string, partition?: number): (string | null)[] {
    return this.messages(topic, partition).map(({ value }) => value?.toString() ?? null);
  }

  /** Leaves only the last record of each key, tombstones included, and records with no key. */
  compact(topic: string, partition?: number): void {
    for (const log of this.logs(topic, partition)) log.compact();
  }

  /** Deletes the records before an offset, as retention does. */
  deleteRecords(topic: string, partition: number, beforeOffset: number): void {
    for (const log of this.logs(topic, partition)) log.deleteBefore(beforeOffset);
  }

  /** Drops the records from an offset on, as when a replica that lacks them becomes the leader. */
  truncate(topic: string, partition: number, fromOffset: number): void {
    for (const log of this.logs(topic, partition)) log.electLeader(fromOffset);
  }

  /** Starts a new leader epoch, and loses nothing. */
  electLeader(topic: string, partition?: number): void {
    for (const log of this.logs(topic, partition)) log.electLeader(log.endOffset);
  }

  /** Forgets a group's commits. As in Kafka, it must have no members. */
  deleteGroup(groupId: string): void {
    this.cluster.group(groupId).requireEmpty().offsets.clear();
  }

  /** Moves the commits of a group with no members, and blanks their metadata. */
  resetOffsets(groupId: string, topic: string, to: number | OffsetQuery, partition?: number): void {
    const commits = this.logs(topic, partition).map((log) => ({
      ...log.source,
      offset: typeof to === 'number' ? to : log.offsetFor(to, 'read_uncommitted'),
    }));
    this.cluster.group(groupId).requireEmpty().offsets.store(commits);
  }

  /** Makes every member of the group join again. */
  rebalance(groupId: string): void {
    this.cluster.group(groupId).rebalance();
  }

  /** From now on, one read gives at most this many records of a partition. `Infinity` lifts it. */
  limitReads(maxRecords: number): void {
    this.cluster.maxReadRecords =
      maxRecords === Infinity ? Infinity : integerOption('maxRecords', maxRecords);
  }

  /** The same cluster as another process sees it. It takes this one's faults and closes with it. */
  connect(): MemoryTransport {
    const view = new MemoryTransport();
    const parent = this.process;
    view.cluster = this.cluster;
    view.process = new MemoryProcess(this.cluster.clock, parent);
    parent.resources.add(view);
    view.process.resources.add({ close: () => parent.resources.delete(view) });
    return view;
  }

  /** As `kill -9`: its calls hang for ever, its timers stop and its sessions run out. */
  crash(): void {
    this.process.setState('crashed');
  }

  /** As `crash`, but only until `wake`. */
  stall(): void {
    this.process.setState('stalled');
  }

  wake(): void {
    this.process.setState('running');
  }

  /** Scripts a fault for the next `times` requests of one kind. Returns what calls it off. */
  failNext(operation: Operation, fault: Fault = { type: 'fail' }, times = 1): () => void {
    let left = times === Infinity ? Infinity : integerOption('times', times);
    const remove = this.onRequest((call) => {
      if (call.operation !== operation) return undefined;
      if (--left === 0) remove();
      return fault;
    });
    return remove;
  }

  /** Lets a hook choose each request's fault; the first to give one wins. Returns what removes it. */
  onRequest(hook: FaultHook): () => void {
    this.process.hooks.add(hook);
    return () => void this.process.hooks.delete(hook);
  }

  listTopics(): Promise<string[]> {
    return this.process.request({ operation: 'listTopics' }, () => [...this.cluster.topics.keys()]);
  }

  describeTopic(topic: string): Promise<TopicDescription> {
    return this.process.request({ operation: 'describeTopic' }, () => {
      const { id, logs } = this.cluster.topic(topic);
      return { topic, topicId: id, partitionCount: logs.length };
    });
  }

  listOffsets(
    partitions: readonly TopicPartition[],
    at: OffsetQuery,
    isolation: Isolation = 'read_committed',
  ): Promise<number[]> {
    return this.process.request({ operation: 'listOffsets' }, () =>
      partitions.map((partition) => this.cluster.log(partition).offsetFor(at, isolation)),
    );
  }

  committed(
    groupId: string,
    partitions: readonly TopicPartition[],
  ): Promise<(Commit | undefined)[]> {
    return this.process.request({ operation: 'committed' }, () =>
      this.cluster.group(groupId).offsets.fetch(partitions),
    );
  }

  commit(groupId: string, commits: readonly Commit[]): Promise<void> {
    return this.process.request({ operation: 'commit', commits }, () => {
      const group = this.cluster.group(groupId);
      if (!group.isEmpty()) throw group.refusal('the group has members');
      group.offsets.store(commits);
    });
  }

  openReader(options: ReaderOptions = {}): Reader {
    this.process.closed.throwIfAborted();
    return new MemoryReader(this.cluster, this.process, options);
  }

  joinGroup(options: GroupOptions, listener: GroupListener): GroupMember {
    this.process.closed.throwIfAborted();
    return new MemoryMember(this.cluster.group(options.groupId), this.process, options, listener);
  }

  openWriter(options: WriterOptions = {}): Writer {
    this.process.closed.throwIfAborted();
    return new MemoryWriter(this.cluster, this.process, options);
  }

  /** The records stay, for `messages` and `texts`. */
  close(): Promise<void> {
    this.process.close();
    return Promise.resolve();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private logs(topicOrUri: string, partition: number | undefined): PartitionLog[] {
    const topic = plainName(topicOrUri);
    return partition === undefined
      ? this.cluster.topic(topic).logs
      : [this.cluster.log({ topic, partition })];
  }
}

function plainName(topicOrUri: string): string {
  return topicOrUri.includes(':') ? (TopicUri.parse(topicOrUri).topic ?? '') : topicOrUri;
}
