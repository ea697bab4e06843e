import { runKcat, type KafkaCluster, type KafkaNode } from '../servers/index.js';
import { until } from './patience.js';
import { TOPIC } from './workload/plan.js';

const POLL_MS = 200;
const OFFSETS_TOPIC = '__consumer_offsets';

interface PartitionState {
  topic: string;
  partition: number;
  leader: number;
  replicas: { id: number }[];
  isrs: { id: number }[];
}

function isWhole({ leader, replicas, isrs }: PartitionState): boolean {
  return isrs.length === replicas.length && leader === replicas[0]?.id;
}

/** Takes brokers down one at a time, and watches the cluster past the proxies. */
export class Brokers {
  /** A broker is starting, or catching up. */
  isMending = false;
  private readonly cluster: KafkaCluster;
  private mending: Promise<void> = Promise.resolve();
  private restarts = 0;

  constructor(cluster: KafkaCluster) {
    this.cluster = cluster;
  }

  /** Resolves once every replica is in sync, and every leadership has moved back. */
  async whole(): Promise<void> {
    await this.mending;
    await this.untilAll('the cluster to be whole', isWhole);
  }

  nextInTurn(): number {
    return (this.restarts++ % this.cluster.nodes.length) + 1;
  }

  async leaderOf(partition: number, topic = TOPIC): Promise<number> {
    const states = await this.partitions();
    return states.find((each) => each.topic === topic && each.partition === partition)?.leader ?? 0;
  }

  /** Kafka places a group by Java's hash of its id. */
  async coordinatorOf(groupId: string): Promise<number> {
    const count = (await this.partitions()).filter(({ topic }) => topic === OFFSETS_TOPIC).length;
    const hash = [...groupId].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) | 0, 0);
    return this.leaderOf(Math.abs(hash) % count, OFFSETS_TOPIC);
  }

  /** Resolves once the others have taken over. The broker then starts again, under later faults. */
  async takeDown(id: number, how: 'kill' | 'stop'): Promise<void> {
    const node = this.cluster.nodes[id - 1];
    if (!node) throw new Error(`There is no broker ${id}.`);
    await node[how]();
    const isRid = ({ isrs }: PartitionState): boolean => isrs.every((each) => each.id !== id);
    await this.untilAll(`the cluster to replace broker ${id}`, isRid, node);
  }

  startAll(): void {
    this.isMending = true;
    this.mending = Promise.all(this.cluster.nodes.map((node) => node.start()))
      .then(() => this.untilAll('a broker to catch up', isWhole))
      .finally(() => (this.isMending = false));
    // It is reported to whoever next waits for the cluster.
    this.mending.catch(() => undefined);
  }

  private untilAll(
    what: string,
    holds: (state: PartitionState) => boolean,
    absent?: KafkaNode,
  ): Promise<void> {
    return until(what, async () => (await this.partitions(absent)).every(holds), POLL_MS);
  }

  private async partitions(absent?: KafkaNode): Promise<PartitionState[]> {
    const { directBrokers, nodes } = this.cluster;
    const brokers = directBrokers.filter((_, index) => nodes[index] !== absent);
    const listing = String(await runKcat(['-L', '-J', '-m', '60'], { brokers }));
    const { topics } = JSON.parse(listing) as {
      topics: { topic: string; partitions: Omit<PartitionState, 'topic'>[] }[];
    };
    return topics.flatMap(({ topic, partitions }) =>
      partitions.map((each) => ({ ...each, topic })),
    );
  }
}
