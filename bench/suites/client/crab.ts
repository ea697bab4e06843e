// kafka-crab-js, a binding of librdkafka.
import { KafkaClient } from 'kafka-crab-js';
import { contendersOf, type Input } from './workloads.js';

const clientOf = (brokers: string[]) =>
  new KafkaClient({ brokers: brokers.join(), clientId: 'bench', logLevel: 'error' });

const consumerOptions = (groupId: string) => ({
  groupId,
  configuration: {
    'auto.offset.reset': 'earliest',
    'fetch.queue.backoff.ms': 1,
    'fetch.wait.max.ms': 100,
    'socket.nagle.disable': true,
  },
});

const contenders = contendersOf({
  // The batch size and timeout are those of its own benchmark.
  async readBatches({ brokers, groupId, topic }, tally) {
    const options = { ...consumerOptions(groupId), batchSize: 4096, batchTimeout: 2 };
    const reading = clientOf(brokers).createWebStreamConsumer(options);
    await reading.consumer.subscribe(topic);
    if (reading.mode !== 'batch') throw new Error('Expected a stream of batches.');
    for await (const batch of reading.stream) {
      for (const { payload } of batch) tally.add(payload);
      if (tally.isFull) break;
    }
    return () => reading.consumer.disconnect();
  },

  async readMessages({ brokers, groupId, topic }, tally) {
    const options = {
      ...consumerOptions(groupId),
      serialPrefetchSize: 1024,
      serialPrefetchTimeout: 1,
    };
    const reading = clientOf(brokers).createWebStreamConsumer(options);
    await reading.consumer.subscribe(topic);
    if (reading.mode !== 'serial') throw new Error('Expected a stream of messages.');
    for await (const { payload } of reading.stream) {
      tally.add(payload);
      if (tally.isFull) break;
    }
    return () => reading.consumer.disconnect();
  },

  async openProducer({ brokers, topic }: Input) {
    const configuration = { acks: 'all', 'linger.ms': 0, 'socket.nagle.disable': true };
    const producer = clientOf(brokers).createProducer({ configuration });
    return {
      send: (entries) =>
        producer.send({
          topic,
          messages: entries.map(({ key, value }) => ({ key, payload: value })),
        }),
      close: () => producer.flush(),
    };
  },
});

export const { byBatch, byMessage, oneByOne, latency } = contenders;

/** Each of its calls waits out a poll of 100 ms, whatever the settings, so it gets fewer of them. */
export const inBatches: typeof contenders.inBatches = (input, measure) =>
  contenders.inBatches({ ...input, records: Math.min(input.records, 10_000) }, measure);
