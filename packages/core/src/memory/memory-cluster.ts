import { randomBytes } from 'node:crypto';
import { checkTopicName } from '@millrace/uri';
import type { Clock } from '../clock.js';
import { integerOption, MillraceError } from '../errors.js';
import type { TopicPartition } from '../records/message.js';
import { GroupCoordinator } from './group-coordinator.js';
import { ManualClock } from './manual-clock.js';
import { PartitionLog } from './partition-log.js';
import { TransactionCoordinator } from './transaction-coordinator.js';

/** Kafka's `message.max.bytes`. */
const DEFAULT_MAX_BATCH_BYTES = 1_048_588;

export interface MemoryTopicOptions {
  /** Default 1. */
  partitions?: number;
  /** A writer's larger batch, counted uncompressed, is refused. The default is Kafka's: 1 MiB. */
  maxBatchBytes?: number;
}

export interface MemoryTopic {
  readonly id: string;
  readonly logs: PartitionLog[];
  readonly maxBatchBytes: number;
}

/** The brokers' side: topics, groups and transactions. Every call takes effect at once. */
export class MemoryCluster {
  readonly topics = new Map<string, MemoryTopic>();
  readonly groups = new Map<string, GroupCoordinator>();
  readonly transactions: TransactionCoordinator;
  maxReadRecords = Infinity;
  private topicsCreated = 0;

  constructor(readonly clock: Clock) {
    this.transactions = new TransactionCoordinator(clock);
  }

  createTopic(
    name: string,
    { partitions = 1, maxBatchBytes = DEFAULT_MAX_BATCH_BYTES }: MemoryTopicOptions,
  ): void {
    checkTopicName(name);
    integerOption('partitions', partitions);
    if (this.topics.has(name))
      throw new MillraceError('TOPIC_EXISTS', `The topic ${name} exists. Delete it first.`);
    // A store that outlives the process must not take a new topic for an old one. Simulations repeat.
    const id =
      this.clock instanceof ManualClock ? ++this.topicsCreated : randomBytes(8).toString('hex');
    this.topics.set(name, { id: `memory${id}`, logs: [], maxBatchBytes });
    this.addPartitions(name, partitions);
  }

  addPartitions(topic: string, count: number): void {
    const { logs } = this.topic(topic);
    for (let left = integerOption('count', count); left > 0; left--) {
      logs.push(new PartitionLog({ topic, partition: logs.length }));
    }
    for (const group of this.groups.values()) group.topicChanged(topic);
  }

  deleteTopic(topic: string): void {
    const { logs } = this.topic(topic);
    this.topics.delete(topic);
    for (const log of logs) log.notify();
    for (const group of this.groups.values()) {
      for (const log of logs) group.offsets.delete(log);
      group.topicChanged(topic);
    }
  }

  topic(name: string): MemoryTopic {
    const topic = this.topics.get(name);
    if (topic) return topic;
    throw new MillraceError(
      'TOPIC_NOT_FOUND',
      `The topic ${name} does not exist. Create it with createTopic.`,
    );
  }

  log({ topic, partition }: TopicPartition): PartitionLog {
    const { logs } = this.topic(topic);
    const log = logs[partition];
    if (log) return log;
    throw new MillraceError(
      'PARTITION_NOT_FOUND',
      `The topic ${topic} has no partition ${partition}. Use one from 0 to ${logs.length - 1}.`,
    );
  }

  group(groupId: string): GroupCoordinator {
    const group = this.groups.get(groupId) ?? new GroupCoordinator(groupId, this);
    this.groups.set(groupId, group);
    return group;
  }
}
