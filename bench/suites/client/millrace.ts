// Default settings throughout: idempotent, with checksums verified and offsets committed.
import { PscConsumer, PscProducer } from '@millrace/core';
import { contendersOf, PROBE } from './workloads.js';

export const { byBatch, byMessage, inBatches, oneByOne, latency } = contendersOf({
  async readBatches({ brokers, ssl, groupId, topic }, tally) {
    const consumer = new PscConsumer({ brokers, ssl, groupId });
    await consumer.subscribe([topic]);
    for await (const { length, buffer, valueStarts, valueLengths } of consumer.batches()) {
      for (let i = 0; i < length; i++) {
        tally.count(valueLengths[i] ?? 0, buffer[(valueStarts[i] ?? 0) + PROBE] ?? 0);
      }
      if (tally.isFull) break;
    }
    return () => consumer.close();
  },

  async readMessages({ brokers, ssl, groupId, topic }, tally) {
    const consumer = new PscConsumer({ brokers, ssl, groupId });
    await consumer.subscribe([topic]);
    for await (const { value } of consumer) {
      tally.add(value as Buffer);
      if (tally.isFull) break;
    }
    return () => consumer.close();
  },

  async openProducer({ brokers, ssl, codec, topic }) {
    const producer = new PscProducer({ brokers, ssl, compression: codec });
    return {
      send(entries) {
        const messages = entries.map(({ key, value, headers }) => ({ topic, key, value, headers }));
        return messages.length === 1 && messages[0]
          ? producer.send(messages[0])
          : producer.sendBatch(messages);
      },
      close: () => producer.close(),
    };
  },
});
