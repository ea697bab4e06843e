import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  makeSegment,
  makeWriteContext,
  MemoryTransport,
  MillraceError,
  Pipeline,
  PscProducer,
} from '@millrace/core';
import { parseMirrorConfig, readMessage } from '@millrace/sqs';
import { servers } from '../../../tools/servers/index.js';
import { readCredentials } from '../src/mirror/credentials-file.js';
import { createQueue } from './support/elasticmq.js';
import { events } from './support/formats.js';
import { ScriptedQueue, sizeOf } from './support/scripted-queue.js';

const DIGITS = '00123456789012345678901234567890';
const directory = mkdtempSync(join(tmpdir(), 'millrace-mirror-'));
writeFileSync(join(directory, 'aws.properties'), 'accessKey:AKIDEXAMPLE\nsecretKey:hush/hush+\n');
afterAll(() => rmSync(directory, { recursive: true }));

const file = (processing = [], aws = []) => `awsParms:
  queue: partner.fifo
  region: eu-west-1
  credentials: aws.properties
${aws.map((line) => `  ${line}\n`).join('')}kafkaParms:
  bootstrap.servers: 127.0.0.1:9092, 127.0.0.1:9093
  group.id: 007
  topics: orders, refunds,
dataProcessing:
${processing.map((line) => `  ${line}\n`).join('')}`;

async function sentBy(text, values = ['value']) {
  const client = new ScriptedQueue();
  await parseMirrorConfig(text, { client }).sink.write(makeSegment(values), makeWriteContext());
  return client.messages;
}

function errorOf(text) {
  try {
    parseMirrorConfig(text, { directory });
  } catch (error) {
    return error;
  }
}

test('reads the source, and starts a new group at the latest offset', () => {
  const config = parseMirrorConfig(file(), { directory });
  expect(config).toMatchObject({
    brokers: ['127.0.0.1:9092', '127.0.0.1:9093'],
    topics: ['orders', 'refunds'],
    groupId: '007',
    from: 'latest',
  });
  expect(inspect(config, { depth: 9, showHidden: true })).not.toContain('hush');
});

test.each([
  ['outTest: false', 'plain', 100],
  ['AES: true', 'aes', 100],
  ['binBase64: "true"', 'binBase64', 180_000],
  ['binaes: True', 'binAes', 180_000],
  ['binZip: TRUE # smallest', 'binZip', 180_000],
])('%s sends %s', async (mode, format, intervalMs) => {
  const text = `\uFEFF${file([mode, 'binTime: "3"', `AESPW: ${DIGITS}`])}`.replaceAll('\n', '\r\n');
  expect(parseMirrorConfig(text, { directory }).flush.intervalMs).toBe(intervalMs);
  const [message] = await sentBy(text);
  expect(message).toMatchObject({
    MessageDeduplicationId: 'NA:testid:0:0-0',
    MessageAttributes: {
      MillraceFormat: { StringValue: format },
      JMS_SQSMessageType: { StringValue: 'text' },
      JMSXGroupID: { StringValue: 'Default' },
    },
  });
  expect(String((await readMessage(message, { key: DIGITS }))[0].value)).toBe('value');
});

test.each([
  ['binSize:', 1],
  ['binSize: 8', 8],
  ['binSize: 999', 256],
])('%s fills bins to %i KiB', async (line, kb) => {
  const [first] = await sentBy(file(['binBase64: true', line]), events(5000));
  expect(kb * 1024 - sizeOf(first)).toSatisfy((spare) => spare >= 0 && spare < 100);
});

test('reads lone CRs, and no-break spaces before a value', () => {
  const pasted = file().replaceAll('\n', '\r').replaceAll(' ', '\u00A0');
  expect(parseMirrorConfig(pasted, { directory }).topics).toEqual(['orders', 'refunds']);
});

test('disableXmit discards, and needs no credentials', async () => {
  const text = file([], ['disableXmit: true']);
  expect(await sentBy(text)).toEqual([]);
  expect(parseMirrorConfig(text, { directory: join(directory, 'none') }).groupId).toBe('007');
});

test('outTest prints only what comes after a first start', async () => {
  const transport = new MemoryTransport();
  for (const topic of ['orders', 'refunds']) transport.createTopic(topic, { partitions: 1 });
  const producer = new PscProducer({ transport });
  onTestFinished(() => producer.close());
  const print = vi.fn();
  for (const value of ['history', 'news']) {
    await producer.send({ topic: 'orders', value });
    const config = parseMirrorConfig(file(['outTest: true']), { print });
    await new Pipeline({ ...config, brokers: undefined, transport }).run({ until: 'caught-up' });
  }
  expect(print.mock.calls).toEqual([['news']]);
});

test.skipIf(!servers.sqs)('makes a client that reaches the queue by name', async () => {
  const queue = await createQueue({ fifo: true });
  vi.stubEnv('AWS_ENDPOINT_URL_SQS', servers.sqs.endpoint);
  vi.stubEnv('AWS_IGNORE_CONFIGURED_ENDPOINT_URLS', 'false');
  onTestFinished(() => vi.unstubAllEnvs());
  const text = file(['binZip: true']).replace('partner.fifo', queue.queueName);
  const { sink } = parseMirrorConfig(text, { directory });
  await sink.write(makeSegment(['a', 'b']), makeWriteContext()).finally(() => sink.close());
  expect((await queue.drain()).records.map(({ value }) => String(value))).toEqual(['a', 'b']);
});

test.each([
  [file(['binZip: true', 'binAES: true', `AESPW: ${DIGITS}`]), /binAES and binZip/],
  [file(['outTest: true', 'binBase64: true']), /binBase64 and outTest/],
  [file(['AES: true']), /dataProcessing.AESPW is missing/],
  [file(['AES: true', `AESPW: ${DIGITS}0`]), /AESPW must have 16, 24 or 32 bytes .* has 33/],
  [file(['AES: yes']), /AES must be true or false/],
  [file(['binSize: 64KB']), /binSize must be a whole number of KiB/],
  [file(['binSise: 4']), /Did you mean "binSize:"/],
  [file(['disableXmit: true']), /Indent it under awsParms/],
  [file(['AES: true', 'aes: false']), /AES twice/],
  [file(['AES: true', `AESPW:${DIGITS}`]), /Line 11 is not valid YAML/],
  [file([`AESPW ${DIGITS}: x`]), /unknown setting "AESPW..."/],
  [file([`AESPW: !${DIGITS}`]), /Line 10 .* quote/],
  [file([`AESPW: *${DIGITS}`]), /quote/],
  [file().replace('eu-west-1', 'Ireland'), /region must be the code/],
  [file().replace('aws.properties', 'gone.properties'), /gone.properties cannot be read/],
  [file().replace('orders, refunds,', ''), /kafkaParms.topics is missing/],
  ['', /is empty/],
])('names the fault and never the key (%#)', (text, message) => {
  const error = errorOf(text);
  expect(error).toBeInstanceOf(MillraceError);
  expect(error.message).toMatch(message);
  expect(inspect(error)).not.toContain(DIGITS.slice(0, 12));
});

test('answers any edit with a configuration or an error of ours', () => {
  const text = file(['binAES: true', `AESPW: ${DIGITS}`]);
  const property = fc.property(
    fc.nat(text.length),
    fc.nat(9),
    fc.string({ maxLength: 4 }),
    (at, cut, typed) => {
      const error = errorOf(text.slice(0, at) + typed + text.slice(at + cut));
      if (error) expect(error).toBeInstanceOf(MillraceError);
      expect(inspect(error)).not.toContain(DIGITS.slice(0, 24));
    },
  );
  fc.assert(property, { seed: 7, numRuns: 500 });
});

describe('a credentials file', () => {
  const read = (text) => {
    const path = join(directory, 'other.properties');
    writeFileSync(path, text);
    return readCredentials(path);
  };

  test.each([
    'accessKey:ID\nsecretKey:a/b+c=',
    '\uFEFFaccessKey = ID \r\n# mine\r\nsecretKey = a/b+c=\t\r\n',
    'ACCESSKEY: "ID"\nsecretkey: \'a/b+c=\'',
  ])('%j', (text) => {
    expect(read(text)).toEqual({ accessKeyId: 'ID', secretAccessKey: 'a/b+c=' });
  });

  test('that is incomplete or has more on a line says so', () => {
    expect(() => read('accessKey: ID')).toThrow(/needs a line "secretKey/);
    expect(() => read('accessKey: ID # mine\nsecretKey: s')).toThrow(/nothing after the key/);
  });
});
