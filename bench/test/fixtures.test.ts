import { ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { s3Client } from '../../tools/servers/aws.js';
import { deleteTopic, programs, runKcat, servers } from '../../tools/servers/index.js';
import { receivedObjects, startDiscardingS3 } from '../fixtures/discarding-s3.js';
import { eventTopic } from '../fixtures/event-topic.js';
import { eventFactory } from '../fixtures/events.js';
import { startLatencyProxy } from '../fixtures/latency-proxy.js';

test('an event is dated JSON of the exact size', () => {
  const options = fc.record({
    bytes: fc.integer({ min: 50, max: 2000 }),
    shape: fc.constantFrom('flat', 'nested', 'unicode'),
    seed: fc.nat(),
  });
  const property = fc.property(options, fc.nat(), (options, index) => {
    const event = eventFactory(options)(index);
    expect(Buffer.byteLength(event)).toBe(options.bytes);
    const fields = JSON.parse(event);
    expect(Date.parse(fields.timestamp)).toBe(Date.UTC(2026, 0, 1) + index * 100);
    if (options.bytes >= 205) expect(fields.items ?? fields.mobile).toBeDefined();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.skipIf(!servers.kafka || !programs.kcat)('an event topic is filled once', async () => {
  const options = { records: 7, partitions: 3, codec: 'lz4', seed: process.pid };
  const { topic } = await eventTopic(options);
  onTestFinished(() => deleteTopic(topic));
  expect((await eventTopic(options)).topic).toBe(topic);
  const stored = await runKcat(['-C', '-t', topic, '-p', '1', '-e', '-q']);
  expect(String(stored)).toBe([1, 4].map((index) => `${eventFactory(options)(index)}\n`).join(''));
});

test('the discarding endpoint counts what the AWS SDK sends through the proxy', async () => {
  const s3 = await startDiscardingS3();
  onTestFinished(s3.stop);
  const proxy = await startLatencyProxy({ port: s3.port, roundTripMs: 10 });
  onTestFinished(proxy.stop);
  const client = s3Client({ endpoint: `http://127.0.0.1:${proxy.port}` });
  onTestFinished(() => client.destroy());

  const Bucket = 'any';
  const stream = { Body: Readable.from([Buffer.alloc(70_000)]), ContentLength: 70_000 };
  await client.send(new PutObjectCommand({ Bucket, Key: 'dt=1/a', Body: Buffer.alloc(3_000_000) }));
  await client.send(new PutObjectCommand({ Bucket, Key: 'b', ...stream }));
  expect((await client.send(new ListObjectsV2Command({ Bucket }))).Contents).toBeUndefined();
  expect(await receivedObjects(s3.endpoint, Bucket)).toEqual([
    { key: 'dt=1/a', bytes: 3_000_000 },
    { key: 'b', bytes: 70_000 },
  ]);
});
