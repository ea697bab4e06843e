import { MemoryTransport } from '../../src/index.js';
import { describeGroups } from './groups.js';
import type { ContractCluster } from './harness.js';
import { describeReading } from './read-side.js';
import { describeWriting } from './write-side.js';

const memory = new MemoryTransport();

const cluster: ContractCluster = {
  connect: () => memory.connect(),
  createTopic: async (topic, partitions) => memory.createTopic(topic, { partitions }),
  deleteTopic: async (topic) => memory.deleteTopic(topic),
  growTopic: async (topic, from, to) => memory.addPartitions(topic, to - from),
  write: async ({ topic, partition }, records) =>
    memory.produce(
      topic,
      records.map((record) => ({ ...record, partition })),
    ),
  expire: async ({ topic, partition }) => memory.deleteRecords(topic, partition, Infinity),
};

describeReading(cluster);
describeGroups(cluster);
describeWriting(cluster);
