import { createBucket, deleteBucket } from '../servers/aws.js';
import { createTopic, requireServer, startKafkaCluster } from '../servers/index.js';
import type { KafkaCluster } from '../servers/index.js';
import type { KafkaSettings } from '../servers/kafka-node.js';
import { BrokerProxy } from './broker-proxy.js';
import { StoreProxy } from './store-proxy.js';
import { COPY_TOPIC, PARTITIONS, TOPIC, type Addresses } from './workload/plan.js';

interface ProxiedCluster extends KafkaCluster {
  readonly proxies: readonly BrokerProxy[];
}

/** The servers of one run, which workers reach only through proxies. */
export interface Stage {
  readonly cluster: ProxiedCluster;
  readonly store: StoreProxy;
  readonly addresses: Addresses;
  close(): Promise<void>;
}

async function startProxiedCluster(size: number, settings: KafkaSettings): Promise<ProxiedCluster> {
  const proxies: BrokerProxy[] = [];
  const closeProxies = (): void => proxies.forEach((proxy) => proxy.close());
  try {
    const cluster = await startKafkaCluster({
      size,
      settings,
      advertise: ({ id, port }) => (proxies[id - 1] = new BrokerProxy(port)).listen(),
    });
    return { ...cluster, proxies, close: () => cluster.close().finally(closeProxies) };
  } catch (error) {
    closeProxies();
    throw error;
  }
}

export async function setStage(brokerCount: number): Promise<Stage> {
  const store = new StoreProxy(requireServer('s3').endpoint);
  // A broker that returns takes its partitions back, so that all three keep leading some.
  const settings = { 'leader.imbalance.check.interval.seconds': 2 };
  const cluster = await startProxiedCluster(brokerCount, settings);
  const topic = {
    partitions: PARTITIONS.length,
    replicationFactor: brokerCount,
    brokers: cluster.directBrokers,
  };
  await Promise.all([TOPIC, COPY_TOPIC].map((name) => createTopic({ ...topic, name })));
  const bucket = await createBucket();
  return {
    cluster,
    store,
    addresses: { brokers: cluster.brokers, storeEndpoint: await store.listen(), bucket },
    async close() {
      store.close();
      await Promise.all([cluster.close(), deleteBucket(bucket)]);
    },
  };
}
