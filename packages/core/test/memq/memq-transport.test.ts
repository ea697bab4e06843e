import { StaticDiscovery } from '@millrace/uri';
import { writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { requireServer, servers } from '../../../../tools/servers/index.js';
import {
  MemqTransport,
  Pipeline,
  PscConsumer,
  PscMetadataClient,
  PscProducer,
  Router,
  type ConnectionOptions,
  type MemqTransportOptions,
  type Segment,
} from '../../src/index.js';
import { connect, recordsOf, setUp, Tail, textsOf } from '../contract/harness.js';
import { kafkaCluster } from '../contract/kafka-cluster.js';
import { encodeObject, int } from './encode-object.js';
import { notificationsOf, StandInBroker } from './stand-in-broker.js';

const PREFIX = 'rn:memq:dev:local_here::logs:';
const THREE_MESSAGES = [
  { records: recordsOf('a', 'b') },
  { records: recordsOf('c', 'd'), codec: 'gzip' as const },
  { records: recordsOf('e'), codec: 'zstd' as const },
];

describe.skipIf(!servers.kafka)('MemQ', () => {
  const kafka = kafkaCluster();
  const broker = new StandInBroker(kafka);
  beforeAll(() => broker.start(requireServer('kafka').brokers));
  afterAll(() => broker.stop());
  const prepare = (options: Partial<MemqTransportOptions> = {}, partitions = 1) =>
    setUp(
      broker.asCluster(() => new MemqTransport({ brokers: [broker.address], ...options })),
      partitions,
    );
  const discovery = () => [new StaticDiscovery({ [PREFIX]: [broker.address] })];

  test('is read by URI, and a restart in the middle of an object loses and repeats nothing', async () => {
    const { topic, groupId, first } = await prepare();
    await broker.store(first, THREE_MESSAGES);
    await broker.store(first, [{ records: recordsOf('f') }]);
    const read = async (count: number) => {
      const consumer = new PscConsumer({ discovery: discovery(), groupId });
      onTestFinished(() => consumer.close());
      await consumer.subscribe([PREFIX + topic]);
      const messages = [];
      // Leaving the loop leaves the last message unfinished.
      for await (const message of consumer) if (messages.push(message) === count) break;
      await consumer.close();
      return textsOf(messages);
    };
    const before = await read(4);
    expect(before).toEqual(['a', 'b', 'c', 'd']);
    // What MemQ's own consumer would take up: the whole of the unfinished object.
    expect(await connect(kafka).committed(groupId, [notificationsOf(first)])).toMatchObject([
      { offset: 0 },
    ]);
    expect(await read(3)).toEqual(['d', 'e', 'f']);
  });

  test('is cut into segments by a pipeline, which goes past an expired object only when told to', async () => {
    const { topic, groupId, first } = await prepare();
    await broker.store(first, THREE_MESSAGES);
    const expired = await broker.store(first, [{ records: recordsOf('gone') }]);
    broker.objects.delete(expired);
    await broker.store(first, [{ records: recordsOf('f') }]);
    const segments = new Map<string, Segment>();
    const sink = { write: async (segment: Segment) => void segments.set(segment.id, segment) };
    const options = {
      discovery: discovery(),
      topics: [PREFIX + topic],
      groupId,
      sink,
      flush: { bytes: 30 },
    };
    await expect(new Pipeline(options).run({ until: 'caught-up' })).rejects.toThrow(expired);
    const transports: ConnectionOptions['transports'] = {
      memq: ({ refreshEndpoint }) =>
        new MemqTransport({
          brokers: refreshEndpoint,
          skipMissingObject: ({ path }) => path === expired,
        }),
    };
    await new Pipeline({ ...options, transports }).run({ until: 'caught-up' });
    expect(
      textsOf([...segments.values()].flatMap((segment) => [...segment.records()])).join(''),
    ).toBe('abcdef');
  });

  test('has its lag counted in records', async () => {
    const { topic, groupId, first } = await prepare();
    for (let i = 0; i < 4; i++) await broker.store(first, THREE_MESSAGES);
    const connection = { discovery: discovery() };
    const consumer = new PscConsumer({ ...connection, groupId });
    const metadata = new PscMetadataClient(connection);
    onTestFinished(async () => void (await Promise.all([consumer.close(), metadata.close()])));
    await consumer.subscribe([PREFIX + topic]);
    for await (const { offset } of consumer) if (offset === 2) break;
    expect(await consumer.lag()).toMatchObject([{ lagRecords: 18 }]);
    await consumer.close();
    // It has read no object, and learns their size from the commit.
    expect(await metadata.lag(groupId, [PREFIX + topic])).toMatchObject([{ lagRecords: 18 }]);

    const lags: number[] = [];
    const pipeline: Pipeline = new Pipeline({
      ...connection,
      topics: [PREFIX + topic],
      groupId: `${groupId}-pipeline`,
      sink: { write: async () => void lags.push(pipeline.stats().lagRecords) },
    });
    await pipeline.run({ until: 'caught-up' });
    expect(lags).toEqual([20]);
  });

  test('reads a long backlog of notifications in order', async () => {
    const { transport, topic, first } = await prepare();
    const notifications = [];
    const values = Array.from({ length: 600 }, (_, i) => String(i));
    for (const value of values) {
      const path = `/memq-storage/${topic}/${value}`;
      broker.objects.set(path, await encodeObject([{ records: recordsOf(value) }]));
      notifications.push(JSON.stringify({ topic, path, objectSize: 100 }));
    }
    await kafka.write(notificationsOf(first), recordsOf(...notifications));
    expect(textsOf(await new Tail(transport, [{ ...first, offset: 0 }]).take(600))).toEqual(values);
  });

  test('keeps its connections and reuses its buffers, and records that it gave stay intact', async () => {
    const { transport, partitions } = await prepare({}, 3);
    const values = [...'abcdef'].map((letter) => letter.repeat(200_000));
    for (const partition of partitions) {
      for (const value of values) await broker.store(partition, [{ records: recordsOf(value) }]);
    }
    const before = broker.connectionsAccepted;
    const starts = partitions.map((partition) => ({ ...partition, offset: 0 }));
    const messages = await new Tail(transport, starts).take(18);
    for (const { partition } of partitions) {
      expect(textsOf(messages.filter((each) => each.partition === partition))).toEqual(values);
    }
    expect(broker.connectionsAccepted - before).toBeLessThanOrEqual(3);
  });

  test('keeps to TLS when its brokers function says nothing of it', async () => {
    const brokers = async () => ({ brokers: [broker.address], ssl: undefined });
    const transport = new MemqTransport({ brokers, ssl: true, connectionTimeoutMs: 200 });
    onTestFinished(() => transport.close());
    // The stand-in speaks no TLS, so only a plaintext request would be answered.
    await expect(transport.listTopics()).rejects.toThrow(broker.address);
  });

  test('refuses a send', async () => {
    const { topic } = await prepare();
    const producer = new PscProducer({ discovery: discovery() });
    onTestFinished(() => producer.close());
    await expect(producer.send({ topic: PREFIX + topic, value: 'a' })).rejects.toMatchObject({
      code: 'READ_ONLY',
    });
  });

  test('stops at a damaged object, and names it', async () => {
    const { transport, first } = await prepare();
    const path = await broker.store(first, THREE_MESSAGES);
    const object = broker.objects.get(path) as Buffer;
    object[object.length - 1] ^= 1;
    const { error } = await new Tail(transport, [{ ...first, offset: 0 }]).failure();
    expect(error).toMatchObject({
      code: 'CORRUPT_BATCH',
      message: expect.stringMatching(`${path}.*fails its CRC`),
    });
  });

  test.each([
    [{ path: '/elsewhere/1' }, 'UNTRUSTED_LOCATION'],
    [{ objectSize: 2 ** 40 }, 'OBJECT_TOO_LARGE'],
  ])('fetches nothing for a notification with %j', async (changes, code) => {
    const fetched: unknown[] = [];
    const { transport, first } = await prepare({
      fetchObject: async (notification) => void fetched.push(notification),
    });
    await broker.store(first, THREE_MESSAGES, changes);
    expect(await new Tail(transport, [{ ...first, offset: 0 }]).failure()).toMatchObject({
      error: { code },
    });
    expect(fetched).toEqual([]);
  });

  test('rides out a busy broker and a reply that is cut off', async () => {
    const { transport, first } = await prepare();
    await broker.store(first, THREE_MESSAGES);
    broker.mishaps.push(503, Buffer.concat([int(4, 100), Buffer.alloc(20)]), int(4, 0));
    const attempts: number[] = [];
    const tail = new Tail(transport, [{ ...first, offset: 0 }], {
      onRetry: (_error, attempt) => attempts.push(attempt),
    });
    expect(await tail.take(5)).toHaveLength(5);
    expect(attempts).toEqual(expect.arrayContaining([1, 2, 3]));
  });

  test.each([
    [401, 'NOT_AUTHORIZED'],
    [int(4, 2 ** 31 - 1), 'OBJECT_TOO_LARGE'],
  ])('stops at the reply %j', async (mishap, code) => {
    const { transport, first } = await prepare();
    await broker.store(first, THREE_MESSAGES);
    broker.mishaps.push(mishap);
    expect(await new Tail(transport, [{ ...first, offset: 0 }]).failure()).toMatchObject({
      error: { code },
    });
  });

  test("fetches by the user's function, and holds no more objects than the budget allows", async () => {
    const fetched: string[] = [];
    const fetchObject: MemqTransportOptions['fetchObject'] = async ({ key = '' }) => {
      fetched.push(key);
      return broker.objects.get(paths[Number(key)]);
    };
    const { transport, partitions } = await prepare({ fetchObject }, 3);
    const paths: string[] = [];
    const records = recordsOf('x'.repeat(600_000));
    for (const partition of partitions) {
      const location = { path: undefined, bucket: 'memq-objects', key: String(paths.length) };
      paths.push(await broker.store(partition, [{ records }, { records }], location));
    }
    const readsBefore = broker.reads;
    const tail = new Tail(
      transport,
      partitions.map((partition) => ({ ...partition, offset: 0 })),
      { maxBufferedBytes: 2_000_000 },
    );
    await tail.take(1);
    await transport.listOffsets(partitions, 'latest');
    expect(fetched).toHaveLength(1);
    await tail.take(5);
    expect([fetched.length, broker.reads]).toEqual([3, readsBefore]);
  });

  test('uses mutual TLS for a secure URI, towards Kafka too', async () => {
    const { listeners, tls } = requireServer('kafka');
    // The stand-in borrows the client's certificate, which names no host.
    const pem = { ...tls, checkServerIdentity: () => undefined };
    const secured = new StandInBroker(kafka);
    await secured.start(listeners.tls, { ...pem, requestCert: true, rejectUnauthorized: true });
    onTestFinished(() => secured.stop());
    const route = (ssl?: typeof pem) => {
      const router = new Router({
        discovery: [new StaticDiscovery({ [PREFIX]: [secured.address] })],
        ssl,
      });
      return router.route(`secure:/${PREFIX}`).transport;
    };
    const { transport, first } = await setUp(secured.asCluster(() => route(pem)));
    await secured.store(first, [{ records: recordsOf('x'.repeat(900_000)) }, ...THREE_MESSAGES]);
    expect(await new Tail(transport, [{ ...first, offset: 0 }]).take(6)).toHaveLength(6);
    await expect(route().listTopics()).rejects.toMatchObject({ code: 'TLS_FAILED' });
  });

  test('needs the serverset file or the notifications option, and repeats nothing from the file', async () => {
    const { brokers } = requireServer('kafka');
    const { transport, topic } = await prepare();
    await writeFile(broker.serverset, 'hunter2');
    onTestFinished(() => writeFile(broker.serverset, brokers.join('\n')));
    await expect(transport.describeTopic(topic)).rejects.toMatchObject({
      code: 'NO_NOTIFICATIONS',
      message: expect.not.stringContaining('hunter2'),
    });
    const told = new MemqTransport({ brokers: [broker.address], notifications: { brokers } });
    onTestFinished(() => told.close());
    expect(await told.describeTopic(topic)).toMatchObject({ topic, partitionCount: 1 });
  });
});
