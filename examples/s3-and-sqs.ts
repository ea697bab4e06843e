// One topic, two destinations: all of it to an archive, and its purchases to a partner's queue.
// Set S3_BUCKET for a real bucket, and AWS_ENDPOINT_URL_SQS for a real queue.
import { randomBytes } from 'node:crypto';
import { Pipeline } from '@millrace/core';
import { byJsonDate, lines, MemoryStore, ObjectStorageSink, S3Store } from '@millrace/cos';
import { packed, SqsSink } from '@millrace/sqs';
import { receiveMessages } from '@millrace/sqs/receive';
import { sampleTopic, type SampleEvent } from './support/index.js';
import { sampleQueue } from './support/sample-queue.js';

const { connection, topic, groupId } = await sampleTopic();
const { client, queueName } = await sampleQueue();
const bucket = process.env.S3_BUCKET;
const store = bucket ? new S3Store({ bucket }) : new MemoryStore();
const key = randomBytes(32);

// Each destination has a group of its own, so an outage of one does not hold up the other.
const archive = new Pipeline({
  ...connection,
  topics: [topic],
  groupId: `${groupId}-archive`,
  sink: new ObjectStorageSink({
    store,
    prefix: topic,
    partitioner: byJsonDate('timestamp'),
    encoder: lines(),
  }),
});
const mirror = new Pipeline({
  ...connection,
  topics: [topic],
  groupId: `${groupId}-partner`,
  transform: (message) =>
    (JSON.parse(String(message.value)) as SampleEvent).type === 'purchase' ? message : null,
  sink: new SqsSink({ client, queueName, format: packed({ key }) }),
});
await Promise.all([archive, mirror].map((pipeline) => pipeline.run({ until: 'caught-up' })));

for await (const name of store.list(`${topic}/`)) console.log('Archived', name);

const partner = receiveMessages({ client, queueName, key, waitSeconds: 1, until: 'empty' });
for await (const { records } of partner) {
  console.log(
    `The partner got ${records.length} purchases from partition ${records[0]?.partition}`,
  );
}
client.destroy();
