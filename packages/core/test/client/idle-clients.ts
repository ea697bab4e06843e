// Uses each client, sits idle, closes them, and then has to exit by itself.
import { setTimeout as sleep } from 'node:timers/promises';
import { PscConsumer, PscMetadataClient, PscProducer } from '@millrace/core';

const [broker = '', topic = '', idleMs = '200'] = process.argv.slice(2);
const connection = { brokers: [broker] };
const producer = new PscProducer(connection);
const consumer = new PscConsumer({ ...connection, groupId: topic });
const metadata = new PscMetadataClient(connection);

await producer.send({ topic, value: 'plain' });
await producer.transaction((tx) => tx.send({ topic, value: 'transactional' }));
await metadata.describeTopic(topic);
await consumer.subscribe(topic);
for await (const { value } of consumer) {
  console.log(String(value));
  if (String(value) === 'transactional') void sleep(Number(idleMs)).then(() => consumer.close());
}
await Promise.all([producer.close(), metadata.close()]);
