import { messageOf, MillraceError } from '../errors.js';
import { partitionKey, type TopicPartition } from '../records/message.js';
import { decodeCheckpoint } from './checkpoint.js';
import type { Cluster } from './cluster.js';
import { Gate } from './gate.js';
import type { Monitor } from './monitor.js';
import type { Settings } from './options.js';
import { recover, type Plan } from './recovery.js';
import type { SourcePartition, StoredRange } from './sink.js';

const MAX_CONCURRENT_LISTINGS = 16;

export interface LoadedPartition {
  source: SourcePartition;
  plan: Plan;
  endOffset: number;
}

/** Finishes the loading of one partition. `restartAt` sets aside all that is known of it. */
export type FinishLoad = (signal: AbortSignal, restartAt?: number) => Promise<LoadedPartition>;

/** Asks the cluster and the sink what a partition's new owner needs to know. */
export class PartitionLoader {
  private readonly cluster: Cluster;
  private readonly settings: Settings;
  private readonly monitor: Monitor;
  private readonly listings = new Gate(MAX_CONCURRENT_LISTINGS);
  private readonly lastTopicIds = new Map<string, string>();

  constructor(cluster: Cluster, settings: Settings, monitor: Monitor) {
    this.cluster = cluster;
    this.settings = settings;
    this.monitor = monitor;
  }

  /** Asks the cluster about all the partitions at once. Gives one function for each, in order. */
  async load(partitions: readonly TopicPartition[], signal: AbortSignal): Promise<FinishLoad[]> {
    const { transport } = this.cluster;
    const { groupId } = this.settings;
    const topics = [...new Set(partitions.map(({ topic }) => topic))];
    const [descriptions, commits, starts, initials, ends, logEnds] = await this.monitor.retry(
      { operation: 'connect', signal },
      () => {
        const starts = transport.listOffsets(partitions, 'earliest');
        return Promise.all([
          Promise.all(topics.map((topic) => transport.describeTopic(topic))),
          transport.committed(groupId, partitions),
          starts,
          this.initialOffsets(partitions, topics, starts),
          transport.listOffsets(partitions, 'latest'),
          transport.listOffsets(partitions, 'latest', 'read_uncommitted'),
        ]);
      },
    );
    const described = new Map(descriptions.map((description) => [description.topic, description]));
    const holdsNothingOf = this.askingOnce(signal);
    return partitions.map(({ topic, partition }, index) => async (signal, restartAt) => {
      const { topicId = '', partitionCount = 0 } = described.get(topic) ?? {};
      const source = { topic, topicId, partition };
      const initialOffset = restartAt ?? initials[index] ?? 0;
      const fresh = restartAt !== undefined;
      const plan = await recover({
        source,
        partitionCount,
        commit: fresh ? undefined : commits[index],
        lastTopicId: fresh ? undefined : this.lastTopicIds.get(partitionKey(source)),
        initialOffset,
        logStart: starts[index] ?? 0,
        // The answers are not of one moment, and the log may grow between them.
        logEnd: Math.max(logEnds[index] ?? 0, starts[index] ?? 0, initialOffset),
        storedRanges: async (areKnown) =>
          fresh || (await holdsNothingOf(topic)) ? [] : this.storedRanges(source, areKnown, signal),
        onLoss: (error) => this.acceptLoss(source, error),
      });
      this.lastTopicIds.set(partitionKey(source), topicId);
      return { source, plan, endOffset: ends[index] ?? 0 };
    });
  }

  /** Throws the error, unless the user has opted to go on. */
  acceptLoss({ topic, partition }: TopicPartition, error: MillraceError): void {
    if (this.settings.onDataLoss === 'stop') throw error;
    this.monitor.emit('dataLoss', { topic, partition, error });
  }

  /** Where each partition starts if it has no commit. */
  private async initialOffsets(
    partitions: readonly TopicPartition[],
    topics: readonly string[],
    logStarts: Promise<number[]>,
  ): Promise<number[]> {
    const { transport } = this.cluster;
    const { groupId, from } = this.settings;
    if (from === 'earliest') return logStarts;
    if (from !== 'latest') return transport.listOffsets(partitions, from);
    const firstPartitions = topics.map((topic) => ({ topic, partition: 0 }));
    const [starts, ends, commits] = await Promise.all([
      logStarts,
      transport.listOffsets(partitions, from),
      transport.committed(groupId, firstPartitions),
    ]);
    const firstCounts = new Map(
      commits.map((commit) => [
        commit?.topic,
        commit && decodeCheckpoint(commit)?.firstPartitionCount,
      ]),
    );
    // A partition that was added after the group began holds nothing older than the group.
    return partitions.map(({ topic, partition }, index) => {
      const isAdded = partition >= (firstCounts.get(topic) ?? Infinity);
      return (isAdded ? starts : ends)[index] ?? 0;
    });
  }

  /** An answer holds only for partitions that were ours before it was asked for. */
  private askingOnce(signal: AbortSignal): (topic: string) => Promise<boolean> {
    const answers = new Map<string, Promise<boolean>>();
    const ask = async (topic: string): Promise<boolean> => {
      const { sink } = this.cluster.destinationOf(topic);
      return this.listings.run(
        0,
        signal,
        async () => (await sink.holdsNothingOf?.(topic, signal)) ?? false,
      );
    };
    return (topic) => {
      // Asking for each partition's ranges then meets the same failure, and deals with it.
      const answer = answers.get(topic) ?? ask(topic).catch(() => false);
      answers.set(topic, answer);
      return answer;
    };
  }

  private async storedRanges(
    source: SourcePartition,
    areKnown: boolean,
    signal: AbortSignal,
  ): Promise<StoredRange[]> {
    const { topic, partition } = source;
    const { sink } = this.cluster.destinationOf(topic);
    if (!sink.storedRanges) return [];
    const isOutage = (error: unknown): boolean | undefined => sink.isRetriable?.(error);
    const ask = <T>(question: () => Promise<T>): Promise<T> =>
      this.monitor.retry({ operation: 'write', signal, isOutage }, () =>
        this.listings.run(0, signal, question),
      );
    try {
      const ranges = await ask(async () => (await sink.storedRanges?.(source, signal)) ?? []);
      return ranges.map((range) => ({
        startOffset: range.startOffset,
        endOffset: range.endOffset,
        isComplete: () => ask(async () => (await range.isComplete?.()) ?? true),
      }));
    } catch (error) {
      signal.throwIfAborted();
      if (areKnown) {
        throw new MillraceError(
          'SINK_FAILED',
          `The group was rewound in ${topic} partition ${partition}, and the sink can no longer ` +
            `list what it holds, so records would be doubled. Mend the listing: ${messageOf(error)}`,
          { cause: error },
        );
      }
      this.monitor.emit('storedRangesUnavailable', { topic, partition, error });
      return [];
    }
  }
}
