import { Consumer, Producer, stringSerializer, type MessagesStream } from '@platformatic/kafka';
import { contendersOf, type Read, type Tally } from './workloads.js';

type Stream = MessagesStream<Buffer, Buffer, Buffer, Buffer>;

function reading(drain: (stream: Stream, tally: Tally) => Promise<void>): Read {
  return async ({ brokers, ssl, roundTripMs, groupId, topic }, tally) => {
    const consumer = new Consumer({
      clientId: 'bench',
      bootstrapBrokers: brokers,
      tls: ssl,
      groupId,
    });
    const stream = await consumer.consume({
      topics: [topic],
      mode: 'earliest',
      autocommit: 5000,
      maxWaitTime: 100,
      maxBytesPerPartition: (roundTripMs ? 4 : 1) * 1024 * 1024,
    });
    await drain(stream, tally);
    return () => consumer.close(true);
  };
}

export const { byBatch, byMessage, inBatches, oneByOne, latency } = contendersOf({
  // It has no batches. A data listener is its fastest way to read.
  readBatches: reading(
    (stream, tally) =>
      new Promise((resolve, reject) => {
        stream.on('error', reject).on('data', ({ value }) => {
          tally.add(value);
          if (tally.isFull) resolve();
        });
      }),
  ),

  readMessages: reading(async (stream, tally) => {
    for await (const { value } of stream.iterator({ destroyOnReturn: false })) {
      tally.add(value);
      if (tally.isFull) break;
    }
    stream.resume();
  }),

  async openProducer({ brokers, ssl, codec, topic }) {
    const producer = new Producer<Buffer, Buffer, string, string>({
      clientId: 'bench',
      bootstrapBrokers: brokers,
      serializers: { headerKey: stringSerializer, headerValue: stringSerializer },
      tls: ssl,
      compression: codec,
      acks: -1,
    });
    return {
      send: (entries) =>
        producer.send({
          messages: entries.map(({ key, value, headers }) => ({ topic, key, value, headers })),
        }),
      close: () => producer.close(),
    };
  },
});
