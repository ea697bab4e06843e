import { groupBy } from '../group-by.js';
import type { TopicPartition } from '../records/message.js';
import type { Isolation, OffsetQuery } from '../transport/transport.js';
import { leaderIn, type Cluster, type Layouts } from './cluster.js';
import { ListOffsets } from './protocol/apis.js';
import { accepted } from './protocol/broker-errors.js';
import { byTopic, indexByPartition, nameOf } from './protocol/topic-lists.js';

const LATEST = -1;
const EARLIEST = -2;

/** One attempt at `Transport.listOffsets`. */
export async function listOffsets(
  cluster: Cluster,
  layouts: Layouts,
  partitions: readonly TopicPartition[],
  at: OffsetQuery,
  isolation: Isolation,
): Promise<number[]> {
  const ask = (timestamp: number): Promise<number[]> =>
    askLeaders(cluster, layouts, partitions, timestamp, isolation);
  if (at === 'earliest') return ask(EARLIEST);
  // Asked first, so that a record written between the two questions is not passed over.
  const latest = await ask(LATEST);
  if (at === 'latest') return latest;
  const found = await ask(Math.max(Math.ceil(at.timestamp), 0));
  return found.map((offset, index) => (offset >= 0 ? offset : (latest[index] ?? 0)));
}

async function askLeaders(
  cluster: Cluster,
  layouts: Layouts,
  partitions: readonly TopicPartition[],
  timestamp: number,
  isolation: Isolation,
): Promise<number[]> {
  // A broker refuses a request that names a partition twice.
  const distinct = new Map(partitions.map((partition) => [nameOf(partition), partition])).values();
  const groups = groupBy(distinct, (partition) => leaderIn(layouts, partition).address);
  const replies = await Promise.all(
    Array.from(groups, ([address, group]) => {
      const topics = byTopic(group, (partition) => ({
        partition: partition.partition,
        currentLeaderEpoch: leaderIn(layouts, partition).epoch,
        timestamp,
      }));
      return cluster.lane.send(address, ListOffsets, { isolation, topics });
    }),
  );
  const answerFor = indexByPartition(replies.flatMap((reply) => reply.topics));
  return partitions.map(
    (partition) => accepted(answerFor(partition), `list offsets of ${nameOf(partition)}`).offset,
  );
}
