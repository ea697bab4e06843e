import { MillraceError } from '../errors.js';
import type { TopicPartition } from '../records/message.js';
import type { Commit } from '../transport/transport.js';
import type { MemoryCluster } from './memory-cluster.js';
import type { PartitionLog } from './partition-log.js';

/** Kafka's `offset.metadata.max.bytes`. */
const MAX_METADATA_BYTES = 4096;

export type CheckedCommits = Map<PartitionLog, Commit>;

/** One group's commits. They are kept by log, so none outlives its topic. */
export class GroupOffsets {
  private readonly stored: CheckedCommits = new Map();
  private readonly pending = new Set<{ commits: CheckedCommits; settled: Promise<void> }>();

  constructor(private readonly cluster: MemoryCluster) {}

  store(commits: readonly Commit[]): void {
    for (const [log, commit] of this.check(commits)) this.stored.set(log, commit);
  }

  /** Holds a transaction's commits, until the returned function stores or drops them. */
  stage(given: readonly Commit[]): (keep: boolean) => void {
    let onSettled = (): void => undefined;
    const staged = {
      commits: this.check(given),
      settled: new Promise<void>((resolve) => (onSettled = resolve)),
    };
    this.pending.add(staged);
    return (keep) => {
      this.pending.delete(staged);
      if (keep) for (const [log, commit] of staged.commits) this.stored.set(log, commit);
      onSettled();
    };
  }

  async fetch(partitions: readonly TopicPartition[]): Promise<(Commit | undefined)[]> {
    const logs = partitions.map(
      ({ topic, partition }) => this.cluster.topics.get(topic)?.logs[partition],
    );
    // A set's iterator also reaches what is added while it waits.
    for (const { commits, settled } of this.pending) {
      if (logs.some((log) => log && commits.has(log))) await settled;
    }
    return logs.map((log) => log && this.stored.get(log));
  }

  delete(log: PartitionLog): void {
    this.stored.delete(log);
  }

  clear(): void {
    this.stored.clear();
  }

  private check(commits: readonly Commit[]): CheckedCommits {
    const checked: CheckedCommits = new Map();
    for (const { topic, partition, offset, leaderEpoch = -1, metadata = '' } of commits) {
      const bytes = Buffer.byteLength(metadata);
      if (bytes > MAX_METADATA_BYTES) {
        throw new MillraceError(
          'COMMIT_TOO_LARGE',
          `The commit for ${topic} partition ${partition} has ${bytes} bytes of metadata. Keep it within ${MAX_METADATA_BYTES}.`,
        );
      }
      checked.set(this.cluster.log({ topic, partition }), {
        topic,
        partition,
        offset,
        ...(leaderEpoch >= 0 && { leaderEpoch }),
        ...(metadata !== '' && { metadata }),
      });
    }
    return checked;
  }
}
