import { randomBytes } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { servers } from '../../../../tools/servers/index.js';
import { ListOffsets, Produce } from '../../src/kafka/protocol/apis.js';
import { batchOf, behindProxy, connect } from './support.js';

/** Longer than the first wait for a silent connection. */
const SLOW_MS = 4000;

describe.skipIf(!servers.kafka)('a broker that is slow, not hung', () => {
  test('answers a slow question, although quick ones come between the attempts', async () => {
    const { proxy, transport, first } = await behindProxy();
    proxy.delayReplies(ListOffsets, () => SLOW_MS);
    expect(await transport.listOffsets([first], 'latest')).toEqual([0]);
  });

  test('is not sent a batch twice where it could not tell the repeat', async () => {
    const { proxy, transport, direct, first } = await behindProxy();
    proxy.delayReplies(Produce, () => SLOW_MS);
    await transport.openWriter({ acks: 'leader' }).append(first, batchOf('a'));
    expect(await direct.listOffsets([first], 'latest')).toEqual([1]);
  });

  test('gets a batch whose upload outlasts requestTimeoutMs, among small ones', async () => {
    const { proxy, transport, direct, first, second } = await behindProxy({
      partitions: 2,
      configs: { 'max.message.bytes': 6_000_000 },
      requestTimeoutMs: 3000,
    });
    proxy.delayReplies(Produce, ({ topics }) =>
      topics[0].partitions.some(({ records }) => records.length > 1000) ? SLOW_MS : 0,
    );
    const writer = transport.openWriter({ deliveryTimeoutMs: 30_000 });
    const large = writer.append(first, batchOf(randomBytes(5_000_000)));
    while (!(await Promise.race([large, sleep(20)]))) await writer.append(second, batchOf('a'));
    expect(await direct.listOffsets([first], 'latest')).toEqual([1]);
  });
});

test.skipIf(!servers.kafka)(
  'a process that stalls while it connects blames no broker',
  async () => {
    const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
    const stallNext = () => process.nextTick(stall);
    subscribe('net.client.socket', stallNext);
    onTestFinished(() => void unsubscribe('net.client.socket', stallNext));
    expect(await connect({ connectionTimeoutMs: 1000 }).listTopics()).toBeInstanceOf(Array);
  },
);
