import kafkajs, { type ConsumerRunConfig } from 'kafkajs';
import { contendersOf, type Read } from './workloads.js';

const { Kafka, logLevel, Partitioners } = kafkajs;

const clientOf = (brokers: string[]) =>
  new Kafka({ brokers, logLevel: logLevel.NOTHING, connectionTimeout: 10_000 });

function reading(handlerOf: (add: (value: Buffer | null) => void) => ConsumerRunConfig): Read {
  return async ({ brokers, groupId, topic }, tally) => {
    // The short wait only shortens the disconnect: a fetch returns as soon as there are records.
    const consumer = clientOf(brokers).consumer({ groupId, maxWaitTimeInMs: 100 });
    await consumer.subscribe({ topic, fromBeginning: true });
    await new Promise<void>((resolve, reject) => {
      const handler = handlerOf((value) => {
        tally.add(value as Buffer);
        if (tally.isFull) resolve();
      });
      consumer.run({ ...handler, autoCommitInterval: 5000 }).catch(reject);
    });
    return () => consumer.disconnect();
  };
}

export const { byBatch, byMessage, inBatches, oneByOne, latency } = contendersOf({
  readBatches: reading((add) => ({
    async eachBatch({ batch }) {
      for (const { value } of batch.messages) add(value);
    },
  })),

  readMessages: reading((add) => ({ eachMessage: async ({ message }) => add(message.value) })),

  // Without idempotence, which would limit it to one request at a time.
  async openProducer({ brokers, topic }) {
    const producer = clientOf(brokers).producer({
      createPartitioner: Partitioners.DefaultPartitioner,
    });
    await producer.connect();
    return {
      send: (messages) => producer.send({ topic, messages, acks: -1 }),
      close: () => producer.disconnect(),
    };
  },
});
