import { randomBytes } from 'node:crypto';
import { SendMessageCommand } from '@aws-sdk/client-sqs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { makeSegment, makeWriteContext } from '@millrace/core';
import { S3Store } from '@millrace/cos';
import { receiveMessages, SqsSink } from '@millrace/sqs';
import { createBucket, deleteBucket, s3Client } from '../../../tools/servers/aws.js';
import { servers } from '../../../tools/servers/index.js';
import { createQueue } from './support/elasticmq.js';
import { awkwardValues, formats, key } from './support/formats.js';

async function send({ queueName }, records, options = {}) {
  const sink = new SqsSink({ queueName, clientConfig: structuredClone(servers.sqs), ...options });
  await sink.open();
  await sink.write(makeSegment(records), makeWriteContext());
  await sink.close();
}

const valuesOf = ({ records }) => records.map(({ value }) => String(value));

describe.skipIf(!servers.sqs)('on ElasticMQ', () => {
  test.each(Object.entries(formats))('%s arrives once and whole', async (_, format) => {
    const queue = await createQueue({ fifo: true });
    await send(queue, awkwardValues, { format });
    await send(queue, awkwardValues, { format });
    const { records } = await queue.drain({ key });
    expect(records.map(({ offset, value }) => [offset, value])).toEqual([
      ...awkwardValues.entries(),
    ]);
    expect(await queue.counts()).toEqual({ visible: 0, hidden: 0 });
  });

  test.skipIf(!servers.s3)('large records go in batches that fit, or by way of S3', async () => {
    const queue = await createQueue();
    const [client, bucket] = [s3Client(), await createBucket()];
    onTestFinished(() => deleteBucket(bucket).finally(() => client.destroy()));
    const store = new S3Store({ bucket, client });
    const values = [50, 50, 50, 50, 600].map((kb) => randomBytes(kb * 1000).toString('hex'));
    await send(queue, values, { store });

    const received = await queue.drain({ store });
    expect(valuesOf(received).sort()).toEqual(values.sort());
    expect(received.deliveries.filter(({ message }) => message.Body[0] === '[')).toHaveLength(1);
  });

  describe('a receiver', () => {
    const receive = ({ client, queueUrl }, options) =>
      receiveMessages({ client, queueUrl, ...options });

    test('deletes what it handled, and hands back the rest when it throws', async () => {
      const queue = await createQueue({ fifo: true });
      await send(queue, ['a', 'b', 'c']);
      const loop = async () => {
        for await (const delivery of receive(queue)) {
          if (valuesOf(delivery)[0] === 'b') throw new Error('handler failed');
        }
      };
      await expect(loop()).rejects.toThrow('handler failed');
      expect(valuesOf(await queue.drain())).toEqual(['b', 'c']);
    });

    test('finishes the message in hand on abort', async () => {
      const queue = await createQueue({ fifo: true });
      await send(queue, ['a', 'b']);
      const stop = new AbortController();
      for await (const delivery of receive(queue, { signal: stop.signal })) {
        expect(valuesOf(delivery)).toEqual(['a']);
        stop.abort();
      }
      expect(valuesOf(await queue.drain())).toEqual(['b']);
    });

    test('renews the visibility of a message that takes long', async () => {
      const queue = await createQueue();
      await send(queue, ['slow']);
      const calls = vi.spyOn(queue.client, 'send');
      const renewals = () =>
        calls.mock.calls.filter(([{ input }]) => input.Entries?.[0].VisibilityTimeout === 3);
      const options = { visibilitySeconds: 3, waitSeconds: 1, until: 'empty' };
      for await (const delivery of receive(queue, options)) {
        await vi.waitFor(() => expect(renewals().length).toBeGreaterThan(3), { timeout: 20_000 });
        expect([valuesOf(delivery), await queue.counts()]).toEqual([
          ['slow'],
          { visible: 0, hidden: 1 },
        ]);
      }
      expect(await queue.counts()).toEqual({ visible: 0, hidden: 0 });
    });

    test('keeps a message that it cannot read, and lets none of its group pass it', async () => {
      const queue = await createQueue({ fifo: true });
      const foreign = { MessageBody: '?', MessageGroupId: 'test:0', MessageDeduplicationId: '1' };
      await queue.client.send(new SendMessageCommand({ QueueUrl: queue.queueUrl, ...foreign }));
      await send(queue, ['behind it', { key: 'k', value: 'of another group' }]);

      await expect(queue.drain()).rejects.toMatchObject({ code: 'SQS_UNKNOWN_FORMAT' });
      const onUnreadable = vi.fn();
      expect(valuesOf(await queue.drain({ onUnreadable }))).not.toContain('behind it');
      expect(onUnreadable).toHaveBeenCalledOnce();
      const { visible, hidden } = await queue.counts();
      expect(visible + hidden).toBe(2);
    });
  });
});
