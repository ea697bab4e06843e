import {
  KafkaTransport,
  Pipeline,
  PscConsumer,
  PscMetadataClient,
  PscProducer,
  TopicSink,
  type ConsumerOptions,
} from '@millrace/core';
import { StaticDiscovery } from '@millrace/uri';
import kafkajs from 'kafkajs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  createTopic,
  programs,
  requireServer,
  servers,
  startKafkaCluster,
  uniqueName,
  withAdmin,
} from '../../../../tools/servers/index.js';
import { brokerTopic, closing, eventually, numbers, take, takeTexts } from './support.js';

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } = kafkajs;
const EAST = 'plaintext:/rn:kafka:test:local_here::east:';
const WEST = 'plaintext:/rn:kafka:test:local_here::west:';
const DENIED = { code: 'NOT_AUTHORIZED', retriable: false };

// East is the shared broker. West is started here, and checks rights.
describe.skipIf(!servers.kafka || !programs.java)(
  'with a second cluster',
  { timeout: 90_000 },
  () => {
    let west: Awaited<ReturnType<typeof startKafkaCluster>>;

    beforeAll(async () => {
      const settings = {
        'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
        'allow.everyone.if.no.acl.found': 'true',
        'broker.session.timeout.ms': 120_000,
      };
      west = await startKafkaCluster({ size: 1, settings });
    }, 300_000);
    afterAll(() => west.close());

    function connection() {
      const clusters = { [EAST]: requireServer('kafka').brokers, [WEST]: west.brokers };
      return { discovery: [new StaticDiscovery(clusters)] };
    }

    const westTopic = async (options = {}) =>
      WEST + (await createTopic({ brokers: west.brokers, ...options }));
    const producer = (options = {}) => closing(new PscProducer({ ...connection(), ...options }));

    async function filled(topic: string, values: string[]) {
      await producer().sendBatch(
        values.map((value, i) => ({ topic, value, timestamp: Date.now() + i })),
      );
      return topic;
    }

    async function subscribe(topics: string[], options: ConsumerOptions = {}) {
      const consumer = closing(
        new PscConsumer({ ...connection(), groupId: uniqueName(), ...options }),
      );
      await consumer.subscribe(topics);
      return consumer;
    }

    /** Leaves only the right to describe it. */
    async function restrict(type: 'TOPIC' | 'GROUP' | 'TRANSACTIONAL_ID', name: string) {
      const rule = {
        resourceType: AclResourceTypes[type],
        resourceName: name.replace(WEST, ''),
        resourcePatternType: ResourcePatternTypes.LITERAL,
        principal: 'User:ANONYMOUS',
        host: '*',
        operation: AclOperationTypes.DESCRIBE,
        permissionType: AclPermissionTypes.ALLOW,
      };
      await withAdmin(async (admin) => {
        await admin.createAcls({ acl: [rule] });
        await eventually(async () =>
          expect((await admin.describeAcls(rule)).resources).toHaveLength(1),
        );
      }, west.brokers);
      return name;
    }

    test('a topic that may not be written fails its own messages only', async () => {
      const [open, shut] = [await westTopic(), await restrict('TOPIC', await westTopic())];
      const sender = producer();
      const sent = sender.sendBatch([shut, open].map((topic) => ({ topic, value: 'a' })));
      await expect(sent).rejects.toMatchObject({ failures: [{ index: 0, error: DENIED }] });
      await expect(
        sender.transaction((tx) => tx.send({ topic: shut, value: 'b' })),
      ).rejects.toMatchObject(DENIED);
      await sender.transaction((tx) => tx.send({ topic: open, value: 'c' }));
      expect(await takeTexts(await subscribe([open]), 2)).toEqual(['a', 'c']);
    });

    test('a topic or a group that may not be read stops the consumer', async () => {
      const [open, shut] = [
        await filled(await westTopic(), ['a']),
        await restrict('TOPIC', await westTopic()),
      ];
      const groupId = await restrict('GROUP', uniqueName());
      await expect(take(await subscribe([shut]), 1)).rejects.toMatchObject({
        ...DENIED,
        topic: shut,
      });
      await expect(take(await subscribe([open], { groupId }), 1)).rejects.toMatchObject(DENIED);
    });

    test('a transactional id or a group that is denied stores nothing of a transaction', async () => {
      const [from, to] = [await filled(await westTopic(), ['a']), await westTopic()];
      const transactionalId = await restrict('TRANSACTIONAL_ID', uniqueName());
      const denied = producer({ transactionalId }).transaction((tx) =>
        tx.send({ topic: to, value: 'a' }),
      );
      await expect(denied).rejects.toMatchObject(DENIED);

      const groupId = await restrict('GROUP', uniqueName());
      const consumer = closing(new PscConsumer({ ...connection(), groupId, autoCommit: false }));
      await consumer.assign([{ topic: from, partition: 0 }]);
      await take(consumer, 1);
      const sender = producer();
      const copied = sender.transaction((tx) => tx.send({ topic: to, value: 'b' }), { consumer });
      await expect(copied).rejects.toMatchObject(DENIED);
      await sender.transaction((tx) => tx.send({ topic: to, value: 'c' }));
      expect(await takeTexts(await subscribe([to]), 1)).toEqual(['c']);
    });

    test('one consumer reads both clusters, and one metadata client describes both', async () => {
      const topics = [
        await filled(EAST + (await brokerTopic()), numbers(5)),
        await filled(await westTopic(), numbers(3)),
      ];
      const groupId = uniqueName();
      const consumer = await subscribe(topics, { groupId, autoCommit: false });
      const messages = await take(consumer, 8);
      await consumer.commit(messages.filter(({ offset }) => offset === 1));

      const metadata = closing(new PscMetadataClient(connection()));
      const each = (field: string, values: number[]) =>
        topics.map((topic, i) => ({ topic, partition: 0, [field]: values[i] }));
      expect(await metadata.listTopics(WEST)).toContain(topics[1]);
      expect(await metadata.describeTopic(topics[0])).toMatchObject({ partitionCount: 1 });
      expect(await metadata.listOffsets(topics, 'latest')).toEqual(each('offset', [5, 3]));
      expect(await metadata.committed(groupId, topics)).toEqual(each('nextOffset', [2, 2]));
      expect(await metadata.lag(groupId, topics)).toEqual(each('lagRecords', [3, 1]));
      expect(await metadata.lag(uniqueName(), topics)).toEqual(each('lagRecords', [5, 3]));
      const last = messages.findLast(({ topic }) => topic === topics[1]);
      expect(
        await metadata.listOffsets([topics[1]], { timestamp: last?.timestamp ?? 0 }),
      ).toMatchObject([{ offset: 2 }]);
    });

    test('a group that was mirrored goes on from its commit', async () => {
      const [topic, groupId] = [await brokerTopic(), uniqueName()];
      await westTopic({ name: topic });
      await Promise.all([EAST, WEST].map((cluster) => filled(cluster + topic, numbers(5))));
      const consumer = await subscribe([EAST + topic], { groupId });
      await take(consumer, 3);
      await consumer.commit();

      // Mirroring tools copy a commit's metadata with it.
      const [source, target] = [requireServer('kafka').brokers, west.brokers].map((brokers) =>
        closing(new KafkaTransport({ brokers })),
      );
      const [commit] = await source.committed(groupId, [{ topic, partition: 0 }]);
      await target.commit(groupId, commit ? [{ ...commit, leaderEpoch: 7 }] : []);
      expect(await takeTexts(await subscribe([WEST + topic], { groupId }), 1)).toEqual(['3']);
    });

    test('a TopicSink copies to the other cluster, and what that refuses is a dead letter', async () => {
      const [from, refused] = [EAST + (await brokerTopic()), EAST + (await brokerTopic())];
      const to = await westTopic({
        configs: { 'cleanup.policy': 'compact', 'max.message.bytes': 2000 },
      });
      const values = ['a', 'no key', 'x'.repeat(3000), 'b'];
      await producer().sendBatch(
        values.map((value, i) => ({ topic: from, value, key: i === 1 ? null : `${i}` })),
      );
      await new Pipeline({
        ...connection(),
        topics: [from],
        groupId: uniqueName(),
        sink: new TopicSink({ ...connection(), topic: to }),
        deadLetter: new TopicSink({ ...connection(), topic: refused }),
      }).run({ until: 'caught-up' });
      expect(await takeTexts(await subscribe([to]), 2)).toEqual(['a', 'b']);
      expect(await takeTexts(await subscribe([refused]), 2)).toEqual(values.slice(1, 3));
    });

    test('a cluster that is down stalls neither the writes nor the reads of the other', async () => {
      const topics = [EAST + (await brokerTopic()), await filled(await westTopic(), ['before'])];
      const consumer = await subscribe(topics, { closeTimeoutMs: 100 });
      const sender = producer({ closeTimeoutMs: 0 });
      await sender.partitionCount(topics[1]);
      await take(consumer, 1);
      await west.nodes[0].kill();
      sender.send({ topic: topics[1], value: 'stuck' }).catch(() => undefined);
      await sender.send({ topic: topics[0], value: 'through' });
      expect(await takeTexts(consumer, 1)).toEqual(['through']);
      await eventually(() => expect(consumer.stats().health).toBe('degraded'));
    });
  },
);
