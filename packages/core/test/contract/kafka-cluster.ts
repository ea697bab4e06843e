import kafkajs from 'kafkajs';
import { expect } from 'vitest';
import {
  createTopic,
  deleteTopic,
  kafkajsClient,
  requireServer,
  withAdmin,
} from '../../../../tools/servers/index.js';
import { KafkaTransport } from '../../src/index.js';
import { until, type ContractCluster } from './harness.js';

/** The local broker, administered and written to by kafkajs. */
export function kafkaCluster(): ContractCluster {
  return {
    connect: () => new KafkaTransport({ brokers: requireServer('kafka').brokers }),
    createTopic: async (name, partitions) => void (await createTopic({ name, partitions })),
    async deleteTopic(topic) {
      await deleteTopic(topic);
      await until(async () =>
        expect(await withAdmin((admin) => admin.listTopics())).not.toContain(topic),
      );
    },
    async growTopic(topic, _from, count) {
      await withAdmin((admin) => admin.createPartitions({ topicPartitions: [{ topic, count }] }));
    },
    async write({ topic, partition }, records) {
      const messages = records.map(({ key, value, headers = [], timestamp }) => ({
        partition,
        key: key as Buffer,
        value: value as Buffer,
        timestamp: String(timestamp),
        headers: Object.fromEntries(
          (headers as { key: string; value: Buffer }[]).map(({ key, value }) => [key, value]),
        ),
      }));
      // A kafkajs producer fails for good once a topic that it has written to is deleted.
      const producer = kafkajsClient().producer({
        createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      });
      await producer.connect();
      await producer.send({ topic, messages }).finally(() => producer.disconnect());
    },
    expire: ({ topic, partition }) =>
      withAdmin(async (admin) => {
        // Loads the metadata that the next call takes for granted.
        await admin.fetchTopicOffsets(topic);
        await admin.deleteTopicRecords({ topic, partitions: [{ partition, offset: '-1' }] });
      }),
  };
}
