import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { servers } from '../../../../tools/servers/index.js';
import type { Transport, TopicPartition } from '../../src/index.js';
import {
  AddOffsetsToTxn,
  AddPartitionsToTxn,
  EndTxn,
  InitProducerId,
  Metadata,
  Produce,
  TxnOffsetCommit,
  type RequestOf,
} from '../../src/kafka/protocol/apis.js';
import type { KafkaError } from '../../src/kafka/protocol/broker-errors.js';
import { Tail, textsOf } from '../contract/harness.js';
import { batchOf, behindProxy } from './support.js';

function refusal({ topics }: RequestOf<typeof Produce>, error: KafkaError) {
  const refuse = ({ partition }: { partition: number }) => ({
    partition,
    error,
    baseOffset: -1,
    logAppendTime: -1,
  });
  return {
    throttleMs: 0,
    topics: topics.map(({ topic, partitions }) => ({ topic, partitions: partitions.map(refuse) })),
  };
}

async function storedTexts(transport: Transport, partition: TopicPartition) {
  const [end] = await transport.listOffsets([partition], 'latest', 'read_uncommitted');
  return textsOf(
    await new Tail(transport, [{ ...partition, offset: 0 }]).readTo(partition.partition, end),
  );
}

describe.skipIf(!servers.kafka)('a writer on Kafka', () => {
  test.each([1, 2, 3])(
    'stores each batch once and in order through the faults of seed %i',
    async (seed) => {
      const { proxy, transport, direct, first } = await behindProxy();
      const dice = fc.sample(fc.nat(29), { seed, numRuns: 500, unbiased: true });
      proxy.intercept(Produce, (request) =>
        dice.pop() === 0 ? refusal(request, 'NOT_LEADER_OR_FOLLOWER') : undefined,
      );
      proxy.onReply(Produce, (reply) => {
        const roll = dice.pop();
        if (roll === 1) reply.topics[0].partitions[0].error = 'REQUEST_TIMED_OUT';
        return roll === 2 ? 'cut' : undefined;
      });
      const retries: unknown[] = [];
      const writer = transport.openWriter({ onRetry: (error) => retries.push(error) });
      const values = Array.from({ length: 120 }, (_, i) => String(i));
      const appended = await Promise.all(
        values.map((value) => writer.append(first, batchOf(value))),
      );
      expect(appended.map(({ baseOffset }) => String(baseOffset))).toEqual(values);
      expect(await storedTexts(direct, first)).toEqual(values);
      expect(retries.length).toBeGreaterThan(2);
      expect(retries).not.toContainEqual(expect.objectContaining({ code: 'SEQUENCE_LOST' }));
    },
  );

  test('does not double a batch whose acknowledgement hangs', async () => {
    const { proxy, transport, direct, first } = await behindProxy();
    proxy.onNextReply(Produce, () => 'hang');
    expect(await transport.openWriter().append(first, batchOf('a'))).toEqual({ baseOffset: 0 });
    expect(await storedTexts(direct, first)).toEqual(['a']);
  });

  test.each([false, true])(
    'fails a large batch alone among others, in a transaction: %s',
    async (isTransactional) => {
      const { direct, topic, first } = await behindProxy();
      const writer = direct.openWriter(isTransactional ? { transactionalId: topic } : {});
      const outcomes = await Promise.allSettled(
        ['a', 'b', randomBytes(2_000_000), 'c', 'd'].map((value) =>
          writer.append(first, batchOf(value)),
        ),
      );
      if (isTransactional) await writer.endTransaction('commit');
      expect(outcomes[2]).toMatchObject({ reason: { code: 'RECORD_TOO_LARGE' } });
      expect(await storedTexts(direct, first)).toEqual(['a', 'b', 'c', 'd']);
    },
  );

  test('shares a request among partitions', async () => {
    const { proxy, transport, first, second } = await behindProxy({ partitions: 2 });
    const writer = transport.openWriter();
    await Promise.all([first, second].map((partition) => writer.append(partition, batchOf('a'))));
    expect(proxy.requests(Produce)).toMatchObject([
      { request: { acks: -1, topics: [{ partitions: [{}, {}] }] } },
    ]);
  });

  test('reports a leader that has forgotten it, and goes on in a new epoch', async () => {
    const { proxy, transport, direct, first } = await behindProxy();
    const retries: unknown[] = [];
    const writer = transport.openWriter({ onRetry: (error) => retries.push(error) });
    await writer.append(first, batchOf('a'));
    proxy.intercept(Produce, (request) =>
      request.topics[0].partitions[0].records.readInt16BE(51) === 0
        ? refusal(request, 'UNKNOWN_PRODUCER_ID')
        : undefined,
    );
    await Promise.all(['b', 'c'].map((value) => writer.append(first, batchOf(value))));
    expect(await storedTexts(direct, first)).toEqual(['a', 'b', 'c']);
    expect(retries).toMatchObject([{ code: 'SEQUENCE_LOST' }]);
  });

  test('gives up at its timeout, says why, and writes again afterwards', async () => {
    const { proxy, transport, direct, first } = await behindProxy();
    const writer = transport.openWriter({ deliveryTimeoutMs: 2500 });
    await writer.append(first, batchOf('a'));
    proxy.intercept(Produce, (request) => refusal(request, 'NOT_ENOUGH_REPLICAS'));
    await expect(writer.append(first, batchOf('lost'))).rejects.toMatchObject({
      code: 'DELIVERY_TIMEOUT',
      retriable: true,
      message: expect.stringContaining('NOT_ENOUGH_REPLICAS'),
    });
    proxy.intercept(Produce, () => undefined);
    await writer.append(first, batchOf('b'));
    expect(await storedTexts(direct, first)).toEqual(['a', 'b']);
  });

  test('fails a missing topic alone, and writes without idempotence if asked', async () => {
    const { direct, topic, first } = await behindProxy();
    const writer = direct.openWriter({ acks: 'leader' });
    const targets = [
      { topic: `${topic}-absent`, partition: 0 },
      { topic, partition: 5 },
      first,
      first,
    ];
    const missing = { reason: { code: 'TOPIC_NOT_FOUND' } };
    const outcomes = await Promise.allSettled(
      targets.map((target) => writer.append(target, batchOf('a'))),
    );
    expect(outcomes).toMatchObject([
      missing,
      missing,
      { value: { baseOffset: 0 } },
      { value: { baseOffset: 1 } },
    ]);
  });

  test('commits once when the answer is lost, and starts the next transaction', async () => {
    const { proxy, transport, direct, topic, first } = await behindProxy();
    const writer = transport.openWriter({ transactionalId: topic });
    proxy.onNextReply(EndTxn, () => 'cut');
    for (const value of 'ab') {
      await writer.append(first, batchOf(value));
      await writer.endTransaction('commit');
    }
    expect(await storedTexts(direct, first)).toEqual(['a', 'b']);
  });

  test.each([AddPartitionsToTxn, Produce, AddOffsetsToTxn, TxnOffsetCommit, EndTxn])(
    'raises its epoch once after an unanswered $name, which fences a late copy',
    async (api) => {
      const { proxy, transport, topic, groupId, first } = await behindProxy();
      const writer = transport.openWriter({ transactionalId: topic });
      await writer.initTransactions();
      proxy.seen.length = 0;
      proxy.onNextReply(api as typeof EndTxn, () => 'cut');
      for (const offset of [1, 2, 3]) {
        await writer.append(first, batchOf('a'));
        await writer.commitInTransaction({ groupId, memberId: '', generation: -1 }, [
          { ...first, offset },
        ]);
        await writer.endTransaction('commit');
      }
      const epochs = proxy.requests(EndTxn).map(({ request }) => request.producerEpoch);
      expect(epochs.slice(-3)).toEqual([0, 1, 1]);
      expect(proxy.requests(InitProducerId)).not.toEqual([]);
    },
  );

  test('recovers by abort from a batch that timed out before its transaction opened', async () => {
    const { proxy, transport, direct, topic, first } = await behindProxy();
    await direct.openWriter({ transactionalId: topic }).initTransactions();
    const writer = transport.openWriter({ transactionalId: topic, deliveryTimeoutMs: 2500 });
    await writer.initTransactions();
    proxy.isDown = true;
    proxy.cutAll();
    await expect(writer.append(first, batchOf('a'))).rejects.toMatchObject({
      code: 'DELIVERY_TIMEOUT',
    });
    await writer.endTransaction('abort');
    proxy.isDown = false;
    await writer.append(first, batchOf('b'));
    await writer.endTransaction('commit');
    expect(await storedTexts(direct, first)).toEqual(['b']);
  });

  test.each(['abort', 'commit'] as const)(
    'does not fence itself after an outage in which its %s never arrived',
    async (outcome) => {
      const { proxy, transport, direct, topic, first } = await behindProxy();
      const writer = transport.openWriter({ transactionalId: topic, deliveryTimeoutMs: 2500 });
      await writer.append(first, batchOf('dropped'));
      proxy.intercept(EndTxn, () => ({
        throttleMs: 0,
        error: 'COORDINATOR_NOT_AVAILABLE' as const,
      }));
      await expect(writer.endTransaction(outcome)).rejects.toMatchObject({ retriable: true });
      proxy.intercept(EndTxn, () => undefined);
      proxy.seen.length = 0;
      await writer.append(first, batchOf('kept'));
      // This broker would forgive the other order, but Kafka 3 does not.
      const steps = proxy.seen.filter(({ name }) => /EndTxn|InitProducerId/.test(name));
      expect(steps[0]).toMatchObject({ name: 'EndTxn', request: { commit: false } });
      await writer.endTransaction('commit');
      expect(await storedTexts(direct, first)).toEqual(['kept']);
    },
  );

  test('goes on after an outage in which a commit arrived but was never confirmed', async () => {
    const { proxy, transport, direct, topic, first } = await behindProxy();
    const writer = transport.openWriter({ transactionalId: topic, deliveryTimeoutMs: 2500 });
    await writer.append(first, batchOf('a'));
    proxy.onReply(EndTxn, () => 'cut');
    await expect(writer.endTransaction('commit')).rejects.toMatchObject({ retriable: true });
    proxy.onReply(EndTxn, () => undefined);
    await writer.append(first, batchOf('b'));
    await writer.endTransaction('commit');
    expect(await storedTexts(direct, first)).toEqual(['a', 'b']);
  });

  test('commits the transaction after one whose batch timed out while it was opening', async () => {
    const { proxy, transport, direct, topic, first } = await behindProxy();
    const writer = transport.openWriter({ transactionalId: topic, deliveryTimeoutMs: 4000 });
    await writer.initTransactions();
    // A late leader makes the retries of the opening outlast the batch.
    const electedAt = performance.now() + 2000;
    proxy.onReply(Metadata, ({ topics }) => {
      if (performance.now() < electedAt) topics[0].partitions[0].leaderId = -1;
    });
    const loading = { partition: 0, error: 'COORDINATOR_LOAD_IN_PROGRESS' } as const;
    proxy.intercept(AddPartitionsToTxn, () => ({
      throttleMs: 0,
      topics: [{ topic, partitions: [loading] }],
    }));
    await expect(writer.append(first, batchOf('a'))).rejects.toMatchObject({ retriable: true });
    await writer.endTransaction('abort');
    proxy.intercept(AddPartitionsToTxn, () => undefined);
    await sleep(1000);

    await writer.append(first, batchOf('b'));
    await writer.endTransaction('commit');
    expect(proxy.requests(EndTxn).at(-1)?.request.commit).toBe(true);
    expect(await storedTexts(direct, first)).toEqual(['b']);
  });

  test('will not commit a transaction with a failed batch, and recovers by abort', async () => {
    const { proxy, transport, direct, topic, first } = await behindProxy();
    const writer = transport.openWriter({ transactionalId: topic });
    await writer.append(first, batchOf('dropped'));
    proxy.onNextReply(
      Produce,
      (reply) => void (reply.topics[0].partitions[0].error = 'OUT_OF_ORDER_SEQUENCE_NUMBER'),
    );
    await expect(writer.append(first, batchOf('dropped too'))).rejects.toMatchObject({
      code: 'TRANSACTION_FAILED',
      retriable: true,
    });
    await expect(writer.endTransaction('commit')).rejects.toMatchObject({
      code: 'TRANSACTION_FAILED',
    });
    await writer.endTransaction('abort');
    await writer.append(first, batchOf('kept'));
    await writer.endTransaction('commit');
    expect(await storedTexts(direct, first)).toEqual(['kept']);
  });
});
