import {
  MemoryTransport,
  PscConsumer,
  PscMetadataClient,
  PscProducer,
  type TransportFactory,
} from '@millrace/core';
import { expect, test } from 'vitest';
import { closing, eventually, numbers, take, takeTexts } from './support.js';

const EAST = 'plaintext:/rn:kafka:dev:local_here::east:';
const WEST = 'plaintext:/rn:kafka:dev:local_here::west:';

function twoClusters() {
  const [east, west] = [closing(new MemoryTransport()), closing(new MemoryTransport())];
  for (const cluster of [east, west]) cluster.createTopic('t');
  const views: MemoryTransport[] = [];
  const kafka: TransportFactory = ({ uri }) => {
    const view = (uri.prefix === EAST ? east : west).connect();
    views.push(view);
    return view;
  };
  return { east, west, views, connection: { transports: { kafka } } };
}

test('a message carries the name it was subscribed by, and can be handed back', async () => {
  const { east, west, connection } = twoClusters();
  const short = 'rn:kafka:dev:local_here::east:t';
  east.produce('t', ['a']);
  const consumer = closing(new PscConsumer({ ...connection, groupId: 'g' }));
  await consumer.subscribe([short, { cluster: WEST, pattern: /^t$/ }]);
  const [message] = await take(consumer, 1);
  expect(message.topic).toBe(short);
  await consumer.commit(message);
  await consumer.seek(message);
  expect(await takeTexts(consumer, 1)).toEqual(['a']);
  await closing(new PscProducer(connection)).send({ ...message, topic: `${WEST}t` });
  expect(await take(consumer, 1)).toMatchObject([{ topic: `${WEST}t`, offset: 0 }]);
  expect(await east.committed('g', [{ topic: 't', partition: 0 }])).toMatchObject([{ offset: 1 }]);
  expect(west.texts('t')).toEqual(['a']);
});

test('a consumer reads one cluster while the other is down, and that one once it is back', async () => {
  const { east, west, connection } = twoClusters();
  east.produce('t', ['east']);
  west.produce('t', ['west']);
  const heal = west.onRequest(() => ({ type: 'fail' }));
  const consumer = closing(new PscConsumer({ ...connection, groupId: 'g' }));
  await consumer.subscribe([`${WEST}t`, `${EAST}t`]);
  expect(await takeTexts(consumer, 1)).toEqual(['east']);
  await eventually(() => expect(consumer.stats().health).toBe('degraded'));
  heal();
  expect(await takeTexts(consumer, 1)).toEqual(['west']);
});

test("a cluster that is down fills only its own share of a producer's memory", async () => {
  const { east, west, views, connection } = twoClusters();
  const producer = closing(new PscProducer({ ...connection, maxBufferedBytes: 1000 }));
  await producer.partitionCount(`${WEST}t`);
  const stopStalling = west.onRequest(
    ({ operation }) => void (operation === 'append' && views[0].stall()),
  );
  const held = producer.sendBatch(numbers(50).map((value) => ({ topic: `${WEST}t`, value })));
  await producer.sendBatch(numbers(50).map((value) => ({ topic: `${EAST}t`, value })));
  expect([east.texts('t'), west.texts('t')]).toEqual([numbers(50), []]);
  stopStalling();
  views[0].wake();
  await held;
  expect(west.texts('t')).toEqual(numbers(50));
});

test('a transaction over two clusters stores nothing', async () => {
  const { east, connection } = twoClusters();
  const both = [EAST, WEST].map((cluster) => ({ topic: `${cluster}t`, value: 'a' }));
  const sent = closing(new PscProducer(connection)).transaction((tx) => tx.sendBatch(both));
  await expect(sent).rejects.toMatchObject({ code: 'TRANSACTION_SPANS_CLUSTERS' });
  expect(east.texts('t')).toEqual([]);
});

test('the metadata client answers for each cluster, under the names it was given', async () => {
  const { east, west, connection } = twoClusters();
  const [eastern, western] = [EAST, WEST].map((cluster) => ({
    topic: `${cluster}t`,
    partition: 0,
  }));
  east.createTopic('other', { partitions: 3 });
  east.produce(
    't',
    numbers(5).map((value, timestamp) => ({ value, timestamp })),
  );
  west.produce('t', numbers(2));
  await east.commit('g', [{ topic: 't', partition: 0, offset: 4 }]);
  const metadata = closing(new PscMetadataClient(connection));
  const topics = [`${WEST}t`, `${EAST}t`];

  expect(await metadata.listTopics(EAST)).toEqual([`${EAST}other`, `${EAST}t`]);
  expect(await metadata.listTopics(EAST, { pattern: /^o/ })).toEqual([`${EAST}other`]);
  expect(await metadata.describeTopic(`${EAST}other`)).toMatchObject({
    topic: `${EAST}other`,
    partitionCount: 3,
  });
  expect(await metadata.listOffsets(topics, 'latest')).toEqual([
    { ...western, offset: 2 },
    { ...eastern, offset: 5 },
  ]);
  expect(await metadata.listOffsets([eastern], { timestamp: 3 })).toEqual([
    { ...eastern, offset: 3 },
  ]);
  expect(await metadata.committed('g', topics)).toEqual([{ ...eastern, nextOffset: 4 }]);
  expect(await metadata.lag('g', topics)).toEqual([
    { ...western, lagRecords: 2 },
    { ...eastern, lagRecords: 1 },
  ]);
});
