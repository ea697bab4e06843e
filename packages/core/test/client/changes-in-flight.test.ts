import { PscConsumer, PscProducer } from '@millrace/core';
import { describe, expect, test } from 'vitest';
import {
  createTopic,
  deleteTopic,
  requireServer,
  servers,
  uniqueName,
} from '../../../../tools/servers/index.js';
import { EndTxn, SyncGroup } from '../../src/kafka/protocol/apis.js';
import { BrokerProxy } from '../kafka/broker-proxy.js';
import { brokerTopic, closing, eventually, numbers, takeTexts } from './support.js';

const producer = (options = {}) =>
  closing(new PscProducer({ brokers: requireServer('kafka').brokers, ...options }));

describe.skipIf(!servers.kafka)('on the broker', () => {
  test('a commit whose answer was lost is uncertain, even if its repeat is fenced', async () => {
    const [topic, proxy, transactionalId] = [
      await brokerTopic(),
      await BrokerProxy.start(),
      uniqueName(),
    ];
    const old = producer({ brokers: proxy.brokers, transactionalId });
    proxy.onReply(EndTxn, ({ error }) => (error ? undefined : 'cut'));
    const outcome = old.transaction((tx) => tx.send({ topic, value: 'a' })).catch((error) => error);
    await eventually(() => expect(proxy.requests(EndTxn).length).toBeGreaterThan(1));
    await producer({ transactionalId }).initTransactions();
    expect(await outcome).toMatchObject({ code: 'TRANSACTION_UNCERTAIN', retriable: false });
  });

  test("a pattern's topic that is deleted while the group forms stops no other", async () => {
    const [name, proxy] = [uniqueName(), await BrokerProxy.start()];
    const [kept, deleted] = [await brokerTopic({ name }), await createTopic({ name: `${name}-b` })];
    await producer().send({ topic: kept, value: 'a' });
    proxy.delayReplies(SyncGroup, () => 1500);
    const consumer = closing(new PscConsumer({ brokers: proxy.brokers, groupId: name }));
    await consumer.subscribe(new RegExp(`^${name}`));
    await eventually(() => expect(proxy.requests(SyncGroup)).not.toEqual([]));
    await deleteTopic(deleted);
    expect(await takeTexts(consumer, 1)).toEqual(['a']);
  });

  test('a producer soon learns that its topic came back with fewer partitions', async () => {
    const [topic, sender] = [await brokerTopic({ partitions: 4 }), producer()];
    const messages = numbers(20).map((key) => ({ topic, key, value: key }));
    await sender.sendBatch(messages);
    await deleteTopic(topic);
    await eventually(() => createTopic({ name: topic, partitions: 1 }));
    await eventually(() => sender.sendBatch(messages));
  });
});
