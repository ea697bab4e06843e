import kafkajs, { type ConsumerRunConfig } from 'kafkajs';
import { fetchSizesFor, KAFKAJS_CODECS, kafkaOf } from '../../fixtures/kafkajs.js';
import { contendersOf, type Read } from './workloads.js';

function reading(handlerOf: (add: (value: Buffer | null) => void) => ConsumerRunConfig): Read {
  return async ({ groupId, topic, ...connection }, tally) => {
    // The short wait only shortens the disconnect: a fetch returns as soon as there are records.
    const consumer = kafkaOf(connection).consumer({
      groupId,
      maxWaitTimeInMs: 100,
      ...fetchSizesFor(connection),
    });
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
  async openProducer({ topic, codec = 'none', ...connection }) {
    const producer = kafkaOf(connection).producer({
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    await producer.connect();
    return {
      send: (messages) =>
        producer.send({ topic, messages, acks: -1, compression: KAFKAJS_CODECS[codec] }),
      close: () => producer.disconnect(),
    };
  },
});
