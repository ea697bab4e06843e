import { randomBytes } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { PscConsumer, PscProducer, serdes, type ConsumerOptions } from '@millrace/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  kafkajsClient,
  programs,
  requireServer,
  runJava,
  runKcat,
  servers,
  uniqueName,
} from '../../../../tools/servers/index.js';
import { brokerTopic, closing, eventually, numbers, take } from './support.js';

const CODECS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
const JAVA_CLIENT = fileURLToPath(new URL('./JavaClient.java', import.meta.url));

/** Lines of `key,header,value`, long enough to fill several of each codec's blocks. */
const linesFor = (codec: string) =>
  numbers(300).map(
    (n) =>
      `${codec}-ké${'y'.repeat(Number(n) % 7)}${n},h${n},${n}${'ab'.repeat(300)}${randomBytes(40).toString('hex')}`,
  );

async function produceInEachCodec(topic: string) {
  const { brokers } = requireServer('kafka');
  const placed: string[] = [];
  for (const compression of CODECS) {
    const lines = linesFor(compression);
    const messages = lines
      .map((line) => line.split(','))
      .map(([key, trace, value]) => ({ topic, key, value, headers: { trace } }));
    const ids = await closing(new PscProducer({ brokers, compression })).sendBatch(messages);
    placed.push(...lines.map((line, i) => `${ids[i].partition},${line}`));
  }
  return placed.sort();
}

async function subscribe(topic: string, options: ConsumerOptions = {}) {
  const consumer = closing(
    new PscConsumer({ brokers: requireServer('kafka').brokers, groupId: uniqueName(), ...options }),
  );
  await consumer.subscribe(topic);
  return consumer;
}

async function readLines(topic: string, count: number) {
  const messages = await take(await subscribe(topic), count);
  return messages
    .map(({ partition, key, headers, value }) => `${partition},${key},${headers[0].value},${value}`)
    .sort();
}

const sortedLines = (output: Buffer) => output.toString().trim().split('\n').sort();
const withoutValue = (line: string) => line.split(',', 3).join();

describe.skipIf(!servers.kafka || !programs.kcat)('kcat', () => {
  test('reads what we write in each codec', async () => {
    const topic = await brokerTopic({ partitions: 3 });
    const written = await produceInEachCodec(topic);
    const output = await runKcat([
      '-C',
      '-t',
      topic,
      '-e',
      '-q',
      '-X',
      'check.crcs=true',
      '-f',
      '%p,%k,%h,%s\n',
    ]);
    expect(sortedLines(output).map((line) => line.replace('trace=', ''))).toEqual(written);
  });

  test('writes what we read in each codec', async () => {
    const topic = await brokerTopic();
    const written = [];
    for (const codec of CODECS) {
      const lines = linesFor(codec);
      await runKcat(['-P', '-t', topic, '-z', codec, '-K', ',', '-H', `trace=${codec}`], {
        input: lines.join('\n'),
      });
      written.push(...lines.map((line) => `0,${line.replace(',', `,${codec},`)}`));
    }
    expect(await readLines(topic, written.length)).toEqual(written.sort());
  });
});

describe.skipIf(!servers.kafka || !programs.java)('the Java client', () => {
  const java = (command: string, args: string[]) =>
    runJava(JAVA_CLIENT, [command, requireServer('kafka').brokers.join(), ...args]);

  test('reads what we write in each codec and the reverse, and places each key alike', async () => {
    const [ours, theirs] = [
      await brokerTopic({ partitions: 7 }),
      await brokerTopic({ partitions: 7 }),
    ];
    const written = await produceInEachCodec(ours);
    const copied = await java('copy', [ours, theirs, String(written.length)]);
    expect(sortedLines(copied).map(withoutValue)).toEqual(written.map(withoutValue));
    expect(await readLines(theirs, written.length)).toEqual(written);
  });

  test('has the same serdes', async () => {
    const id = '123e4567-e89b-12d3-a456-426614174000';
    const ours = [
      serdes.short().serialize(-300, ''),
      serdes.integer().serialize(-70_000, ''),
      serdes.long().serialize(-9_007_199_254_740_993n, ''),
      serdes.float().serialize(0.1, ''),
      serdes.double().serialize(0.1, ''),
      serdes.uuid().serialize(id, ''),
    ];
    const theirs = (await java('serdes', [id])).toString().trim().split('\n');
    expect(ours.map((bytes) => Buffer.from(bytes as string).toString('hex'))).toEqual(theirs);
  });

  test('shares a group with us by default, and takes over where we committed', async () => {
    const [topic, groupId] = [await brokerTopic({ partitions: 4 }), uniqueName()];
    const producer = closing(new PscProducer({ brokers: requireServer('kafka').brokers }));
    const sendRound = (round: string) =>
      producer.sendBatch(
        [0, 1, 2, 3].map((partition) => ({ topic, partition, value: `${round}${partition}` })),
      );
    const consumer = await subscribe(topic, { groupId });
    await eventually(() => expect(consumer.assignment()).toHaveLength(4));
    const theirs = java('share', [topic, groupId, '6']);
    await eventually(() => expect(consumer.assignment()).toHaveLength(2));
    await sendRound('a');
    const ours = (await take(consumer, 2)).map(({ value }) => String(value));
    await consumer.commit();
    await consumer.close();
    await sendRound('b');
    expect([...ours, ...sortedLines(await theirs)].sort().join()).toBe('a0,a1,a2,a3,b0,b1,b2,b3');
  });
});

describe.skipIf(!servers.kafka)('kafkajs', () => {
  test.each(['we', 'they'])('shares a group with us when %s join first', async (first) => {
    const [topic, groupId] = [await brokerTopic({ partitions: 4 }), uniqueName()];
    const seen: string[] = [];
    const theirs = kafkajsClient().consumer({
      groupId,
      heartbeatInterval: 200,
      maxWaitTimeInMs: 100,
    });
    onTestFinished(() => theirs.disconnect());
    const joinTheirs = async () => {
      await theirs.subscribe({ topic, fromBeginning: true });
      await theirs.run({
        eachMessage: async ({ message }) => void seen.push(String(message.value)),
      });
    };
    if (first === 'they') await joinTheirs();
    const ours = await subscribe(topic, {
      groupId,
      assignors: ['RoundRobinAssigner', 'cooperative-sticky'],
    });
    await eventually(() => expect(ours.assignment()).not.toEqual([]));
    if (first === 'we') await joinTheirs();
    await eventually(() => expect(ours.assignment()).toHaveLength(2));

    const producer = closing(new PscProducer({ brokers: requireServer('kafka').brokers }));
    await producer.sendBatch(numbers(40).map((value, i) => ({ topic, partition: i % 4, value })));
    seen.push(...(await take(ours, 20)).map(({ value }) => String(value)));
    await eventually(() => expect(seen.sort()).toEqual(numbers(40).sort()));
  });
});
