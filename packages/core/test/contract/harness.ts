import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, vi } from 'vitest';
import type {
  GroupListener,
  GroupOptions,
  Message,
  Position,
  Reader,
  ReaderOptions,
  ReadFailure,
  ReadProgress,
  RecordInput,
  TopicPartition,
  Transport,
} from '../../src/index.js';

/** A cluster, and what the contract needs done to it from outside. */
export interface ContractCluster {
  /** A transport as another process would have it. The test closes it. */
  connect(): Transport;
  createTopic(topic: string, partitions: number): Promise<void>;
  deleteTopic(topic: string): Promise<void>;
  growTopic(topic: string, from: number, to: number): Promise<void>;
  /** Stores records by other means than the transport, where there are any. */
  write(partition: TopicPartition, records: RecordInput[]): Promise<void>;
  /** Deletes all that the partition holds so far, as retention would. */
  expire(partition: TopicPartition): Promise<void>;
}

export const T0 = Date.UTC(2026, 0, 1);

export function until<T>(check: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(check, { timeout: 25_000, interval: 10 });
}

export function recordsOf(...values: string[]): RecordInput[] {
  return values.map((value) => ({ value, timestamp: T0 }));
}

export function textsOf(messages: Message[]) {
  return messages.map(({ value }) => value?.toString() ?? null);
}

export function connect(cluster: ContractCluster): Transport {
  const transport = cluster.connect();
  onTestFinished(() => transport.close());
  return transport;
}

export async function setUp(cluster: ContractCluster, partitionCount = 1) {
  const topic = `contract-${randomUUID()}`;
  await cluster.createTopic(topic, partitionCount);
  onTestFinished(() => cluster.deleteTopic(topic));
  const partitions = Array.from({ length: partitionCount }, (_, partition) => ({
    topic,
    partition,
  }));
  const [first, second] = [0, 1].map((partition) => ({ topic, partition }));
  return {
    transport: connect(cluster),
    topic,
    groupId: `${topic}-group`,
    partitions,
    first,
    second,
  };
}

/** Drives a reader, and checks of every result what the contract says of all. */
export class Tail {
  readonly reader: Reader;
  private readonly positions = new Map<number, number>();

  constructor(
    transport: Transport,
    from: (Position & { topicId?: string })[],
    options?: ReaderOptions,
  ) {
    this.reader = transport.openReader(options);
    for (const position of from) this.seek(position);
  }

  seek(position: Position & { topicId?: string }): void {
    this.positions.set(position.partition, position.offset);
    this.reader.seek(position);
  }

  async next() {
    const results = await this.reader.next();
    expect(results).not.toEqual([]);
    const progress = results.filter((result): result is ReadProgress => !result.error);
    const messages = progress.flatMap((result) => {
      const inRange = result.batches.flatMap((batch) => [...batch]);
      expect(result.startOffset).toBe(this.positions.get(result.partition));
      expect(result.nextOffset).toBeGreaterThan(result.startOffset);
      expect(result.batches.filter((batch) => batch.length === 0)).toEqual([]);
      const bounds = [
        result.startOffset - 1,
        ...inRange.map(({ offset }) => offset),
        result.nextOffset,
      ];
      expect(bounds.filter((bound, i) => bound <= bounds[i - 1])).toEqual([]);
      this.positions.set(result.partition, result.nextOffset);
      return inRange;
    });
    return {
      progress,
      messages,
      failure: results.find((result): result is ReadFailure => !!result.error),
    };
  }

  /** At least `count` records. */
  take(count: number): Promise<Message[]> {
    return this.readWhile((messages) => messages.length < count);
  }

  readTo(partition: number, offset: number): Promise<Message[]> {
    return this.readWhile(() => (this.positions.get(partition) ?? 0) < offset);
  }

  async failure(): Promise<ReadFailure> {
    for (;;) {
      const { failure } = await this.next();
      if (failure) return failure;
    }
  }

  private async readWhile(wanted: (messages: Message[]) => boolean): Promise<Message[]> {
    let all: Message[] = [];
    while (wanted(all)) {
      const { messages, failure } = await this.next();
      if (failure) throw failure.error;
      all = all.concat(messages);
    }
    return all;
  }
}

/** Joins a group, and notes what its listener is told. */
export function join(
  transport: Transport,
  options: GroupOptions,
  onRevoked?: GroupListener['onRevoked'],
) {
  const owned = new Set<number>();
  const seen = {
    rebalances: 0,
    revoked: [] as number[],
    lost: [] as number[],
    errors: [] as Error[],
  };
  const member = transport.joinGroup(options, {
    onAssigned(partitions) {
      seen.rebalances++;
      for (const { partition } of partitions) owned.add(partition);
    },
    async onRevoked(partitions) {
      seen.revoked.push(...partitions.map(({ partition }) => partition));
      const lostBefore = seen.lost.length;
      await onRevoked?.(partitions);
      if (seen.lost.length > lostBefore) return;
      for (const { partition } of partitions) owned.delete(partition);
    },
    onLost(partitions) {
      seen.lost.push(...partitions.map(({ partition }) => partition));
      owned.clear();
    },
    onError: (error) => void seen.errors.push(error),
  });
  const owns = (count: number) => until(() => expect(owned.size).toBe(count));
  return { member, owned, seen, owns };
}
