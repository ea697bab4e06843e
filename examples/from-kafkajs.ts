// Each step of a kafkajs service, with the line that it replaces.
import { PscConsumer, PscMetadataClient, PscProducer, serdes } from '@millrace/core';
import { sampleTopic } from './support/index.js';

const { connection, topic, groupId } = await sampleTopic({ name: 'greetings', values: [] });

// const producer = kafka.producer({ idempotent: true }); await producer.connect();
const producer = new PscProducer(connection);

// await producer.send({ topic, messages: [{ key, value, headers }, ...] });
const sent = await producer.sendBatch([
  { topic, key: 'en', value: 'Hello', headers: { source: 'web' } },
  { topic, key: 'pt', value: 'Olá', headers: { source: 'app' } },
]);

// const consumer = kafka.consumer({ groupId }); await consumer.connect();
const consumer = new PscConsumer({
  ...connection,
  groupId,
  valueDeserializer: serdes.string(),
  // Lets it share the group with kafkajs instances. Remove it once the last has gone.
  assignors: ['RoundRobinAssigner', 'cooperative-sticky'],
});

// await consumer.subscribe({ topics: [topic], fromBeginning: true });
await consumer.subscribe([topic]);

// await consumer.run({ eachMessage: async ({ partition, message }) => { ... } });
const stop = new AbortController();
let seen = 0;
for await (const { partition, offset, value, headers } of consumer.messages(stop)) {
  // message.headers.source
  const source = headers.findLast(({ key }) => key === 'source')?.value;
  console.log(`${partition}:${offset} ${value}, from the ${source}`);
  if (++seen === sent.length) stop.abort();
}

// await admin.fetchOffsets({ groupId, topics: [topic] });
const metadata = new PscMetadataClient(connection);
console.log(await metadata.committed(groupId, [topic]));

// await consumer.disconnect(); ...
await Promise.all([consumer.close(), producer.close(), metadata.close()]);
