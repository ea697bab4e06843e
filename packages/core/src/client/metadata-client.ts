import { abortable } from '../clock.js';
import { MillraceError } from '../errors.js';
import { groupBy } from '../group-by.js';
import type { TopicPartition } from '../records/message.js';
import { Router } from '../routing/router.js';
import type { ConnectionOptions } from '../routing/connection-options.js';
import { recordsBetween } from '../transport/records-between.js';
import type {
  Isolation,
  OffsetQuery,
  TopicDescription,
  Transport,
} from '../transport/transport.js';
import { closedError, routeTopic, type RecordPosition } from './client-errors.js';
import {
  checkOffsetQuery,
  type NextOffset,
  type PartitionLag,
} from './consumer/consumer-options.js';
import type { PartitionSelector } from './consumer/pauses.js';
import { partitionsOf } from './partitions.js';

/** A topic's name or URI for all its partitions, or one partition. */
export type PartitionsInput = readonly (string | PartitionSelector)[];

export interface MetadataCallOptions {
  /** Stops the wait, as with `AbortSignal.timeout(5000)`. */
  signal?: AbortSignal;
}

/**
 * Asks clusters about topics, offsets and groups. Results name topics as the question did.
 * @example
 * const metadata = new PscMetadataClient({ brokers: ['localhost:9092'] });
 * console.log(await metadata.lag('billing', ['orders']));
 * await metadata.close();
 */
export class PscMetadataClient {
  readonly #router: Router;
  #closing: Promise<void> | undefined;

  constructor(options: ConnectionOptions) {
    this.#router = new Router(options);
  }

  /** Sorted, and without internal topics. Given a cluster's URI, it lists URIs. */
  listTopics(
    cluster = '',
    options: MetadataCallOptions & { pattern?: RegExp } = {},
  ): Promise<string[]> {
    return this.#ask(options, async () => {
      const route = this.#router.route(cluster);
      if (route.topic !== '') {
        const problem = `${cluster} names a topic. A cluster's URI ends at the last colon.`;
        throw new MillraceError('INVALID_TOPIC', problem);
      }
      const topics = await route.transport.listTopics();
      const matched = topics.filter((topic) => topic.search(options.pattern ?? '') >= 0);
      return matched.sort().map((topic) => route.cluster + topic);
    });
  }

  describeTopic(topic: string, options: MetadataCallOptions = {}): Promise<TopicDescription> {
    return this.#ask(options, async () => {
      const route = routeTopic(this.#router, topic);
      return { ...(await route.transport.describeTopic(route.topic)), topic };
    });
  }

  /** Where each partition starts, ends or reaches a time. A result can be given to `seek`. */
  listOffsets(
    partitions: PartitionsInput,
    at: OffsetQuery,
    options: MetadataCallOptions & { isolation?: Isolation } = {},
  ): Promise<RecordPosition[]> {
    return this.#ask(options, async () => {
      checkOffsetQuery('at', at);
      const answers = await askEach(this.#router, partitions, (transport, plain) =>
        transport.listOffsets(plain, at, options.isolation),
      );
      return answers.map(([partition, offset]) => ({ ...partition, offset }));
    });
  }

  /** A group's commits. Partitions with none are left out. */
  committed(
    groupId: string,
    partitions: PartitionsInput,
    options: MetadataCallOptions = {},
  ): Promise<NextOffset[]> {
    return this.#ask(options, () => committedOffsets(this.#router, groupId, partitions));
  }

  /** How many offsets a group has yet to commit, counted from the log's start where it has none. */
  lag(
    groupId: string,
    partitions: PartitionsInput,
    options: MetadataCallOptions = {},
  ): Promise<PartitionLag[]> {
    return this.#ask(options, async () => {
      const answers = await askEach(this.#router, partitions, async (transport, plain) => {
        const [commits, starts, ends] = await Promise.all([
          transport.committed(groupId, plain),
          transport.listOffsets(plain, 'earliest'),
          transport.listOffsets(plain, 'latest'),
        ]);
        return plain.map((partition, i) => {
          const start = Math.max(commits[i]?.offset ?? 0, starts[i] ?? 0);
          return recordsBetween(transport, partition, start, ends[i] ?? 0);
        });
      });
      return answers.map(([partition, lagRecords]) => ({ ...partition, lagRecords }));
    });
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#router.close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #ask<T>({ signal }: MetadataCallOptions, question: () => Promise<T>): Promise<T> {
    if (this.#closing) return Promise.reject(closedError('metadata client'));
    return abortable(question(), signal);
  }
}

export async function committedOffsets(
  router: Router,
  groupId: string,
  partitions: PartitionsInput,
): Promise<NextOffset[]> {
  const answers = await askEach(router, partitions, (transport, plain) =>
    transport.committed(groupId, plain),
  );
  return answers.flatMap(([partition, commit]) =>
    commit ? [{ ...partition, nextOffset: commit.offset }] : [],
  );
}

/** Asks each cluster once about its partitions, and gives the answers in the order of the input. */
async function askEach<Answer>(
  router: Router,
  input: PartitionsInput,
  ask: (transport: Transport, partitions: TopicPartition[]) => Promise<Answer[]>,
): Promise<[TopicPartition, Answer][]> {
  const partitions = (await Promise.all(input.map((each) => expand(router, each)))).flat();
  const answers = new Map<TopicPartition, Answer>();
  const shares = groupBy(partitions, ({ topic }) => routeTopic(router, topic).transport);
  const asking = [...shares].map(async ([transport, named]) => {
    const plain = named.map(({ topic, partition }) => ({
      topic: router.route(topic).topic,
      partition,
    }));
    const given = await ask(transport, plain);
    named.forEach((partition, i) => answers.set(partition, given[i] as Answer));
  });
  await Promise.all(asking);
  return partitions.map((partition) => [partition, answers.get(partition) as Answer]);
}

async function expand(router: Router, input: PartitionsInput[number]): Promise<TopicPartition[]> {
  const { topic, partition } = typeof input === 'string' ? { topic: input } : input;
  if (partition !== undefined) return [{ topic, partition }];
  const route = routeTopic(router, topic);
  return partitionsOf({ ...(await route.transport.describeTopic(route.topic)), topic });
}
