import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { delimiter } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  kafkaClasspath,
  kafkajsClient,
  programs,
  requireServer,
  runJava,
  runKcat,
  servers,
} from '../../../../tools/servers/index.js';
import { BatchBuilder, type Assignor } from '../../src/index.js';
import { join, T0, Tail, textsOf, until } from '../contract/harness.js';
import { batchOf, connect, newTopic } from './support.js';

const CODECS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
const JAVA_FILE = `${import.meta.dirname}/Interop.java`;
const bootstrap = () => requireServer('kafka').brokers.join();
const java = (...args: string[]) => runJava(JAVA_FILE, [bootstrap(), ...args]);

function start(
  program: string,
  args: string[],
  stream: 'stdout' | 'stderr',
  onLine: (line: string) => void,
) {
  const child = spawn(program, args, {
    stdio: [
      'ignore',
      stream === 'stdout' ? 'pipe' : 'ignore',
      stream === 'stderr' ? 'pipe' : 'ignore',
    ],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  createInterface(child[stream] as NodeJS.ReadableStream).on('line', onLine);
}

/** Joins another client to the group, and keeps the set up to date with what it owns. */
type Peer = (topic: string, groupId: string, owned: Set<number>) => Promise<void>;

function replace(owned: Set<number>, partitions: number[]) {
  owned.clear();
  for (const partition of partitions) owned.add(partition);
}

const javaPeer: Peer = async (topic, groupId, owned) => {
  const args = [
    '-XX:TieredStopAtLevel=1',
    '-cp',
    [await kafkaClasspath()].flat().join(delimiter),
    JAVA_FILE,
    bootstrap(),
    topic,
    'join',
    groupId,
  ];
  start(
    programs.java as string,
    args,
    'stdout',
    (line) => /^\[[\d, ]*\]$/.test(line) && replace(owned, JSON.parse(line)),
  );
};

const kcatPeer =
  (assignor: string): Peer =>
  async (topic, groupId, owned) => {
    const args = [
      '-b',
      bootstrap(),
      '-X',
      `partition.assignment.strategy=${assignor}`,
      '-X',
      'heartbeat.interval.ms=200',
      '-G',
      groupId,
      topic,
    ];
    start(programs.kcat as string, args, 'stderr', (line) => {
      if (!line.includes('rebalanced')) return;
      for (const [, partition] of line.matchAll(/\[(\d+)\]/g))
        owned[line.includes('revoke') ? 'delete' : 'add'](Number(partition));
    });
  };

const kafkajsPeer: Peer = async (topic, groupId, owned) => {
  const consumer = kafkajsClient().consumer({
    groupId,
    heartbeatInterval: 200,
    maxWaitTimeInMs: 100,
  });
  onTestFinished(() => consumer.disconnect());
  consumer.on('consumer.group_join', ({ payload }) =>
    replace(owned, payload.memberAssignment[topic] ?? []),
  );
  await consumer.subscribe({ topic });
  await consumer.run({ eachMessage: async () => undefined });
};

describe.skipIf(!servers.kafka || !programs.kcat)(
  'beside other clients',
  { timeout: 90_000 },
  () => {
    test("reads what Java's producer committed, in each codec", async () => {
      const { topic, start } = await newTopic();
      await java(topic, 'write');
      const messages = await new Tail(connect(), start).readTo(0, 40);
      const expected = CODECS.flatMap((codec, round) =>
        [codec, codec.repeat(20_001), null].map((value, i) => ({
          offset: round * 8 + 4 + i,
          timestamp: 1000 - i,
          key: `k${i}`,
          value,
          headers: [
            { key: 'h', value: Buffer.from(codec) },
            { key: 'h', value: null },
          ],
        })),
      );
      expect(
        messages.map(({ key, value, ...rest }) => ({
          ...rest,
          key: String(key),
          value: value && String(value),
        })),
      ).toMatchObject(expected);
    });

    test.each(CODECS)('reads what kcat wrote with %s', async (codec) => {
      const { topic, start } = await newTopic();
      const lines = Array.from({ length: 5000 }, (_, i) => `line ${i} `.repeat(10));
      await runKcat(['-P', '-t', topic, '-z', codec, '-H', 'from=kcat'], {
        input: lines.join('\n'),
      });
      const messages = await new Tail(connect(), start).take(lines.length);
      expect(textsOf(messages)).toEqual(lines);
      expect(messages[4999].headers).toEqual([{ key: 'from', value: Buffer.from('kcat') }]);
    });

    test('Java and kcat read what we committed, in each codec', async () => {
      const { topic, first } = await newTopic({ configs: { 'max.message.bytes': 8_000_000 } });
      const transport = connect();
      const expected: string[] = [];
      for (const compression of CODECS) {
        const writer = transport.openWriter({ compression, transactionalId: topic });
        await writer.append(first, batchOf('aborted'));
        await writer.endTransaction('abort');
        // The large one takes several lz4 blocks, or zstd frames.
        for (const value of ['é', `${compression} `.repeat(900_000)]) {
          const builder = new BatchBuilder();
          builder.append({ key: 'k', value, timestamp: T0, headers: { h: compression } });
          await writer.append(first, builder);
          expected.push(`k ${T0} h=${compression} ${value}\n`);
        }
        await writer.endTransaction('commit');
      }
      const byKcat = await runKcat([
        '-C',
        '-t',
        topic,
        '-c',
        '10',
        '-q',
        '-X',
        'check.crcs=true',
        '-f',
        '%k %T %h %s\n',
      ]);
      expect(String(byKcat) === expected.join('')).toBe(true);
      expect(String(await java(topic, 'read', '10')) === expected.join('')).toBe(true);
    });

    test.each<[string, Assignor, Peer]>([
      ['Java', 'cooperative-sticky', javaPeer],
      ['librdkafka', 'cooperative-sticky', kcatPeer('cooperative-sticky')],
      ['librdkafka', 'range', kcatPeer('range')],
      ['kafkajs', 'RoundRobinAssigner', kafkajsPeer],
    ])(
      'shares a group with %s under %s, as its leader and as its follower',
      async (_, assignor, peer) => {
        const { topic, groupId } = await newTopic({ partitions: 6 });
        const options = { groupId, topics: [topic], assignors: [assignor], sessionTimeoutMs: 3000 };
        const theirs = new Set<number>();
        const shared = (...ours: ReturnType<typeof join>[]) =>
          until(() => {
            const shares = [theirs, ...ours.map(({ owned }) => owned)];
            expect(shares.map(({ size }) => size)).toEqual(shares.map(() => 6 / shares.length));
            expect(shares.flatMap((share) => [...share]).sort()).toEqual([0, 1, 2, 3, 4, 5]);
          });
        const leader = join(connect(), options);
        await leader.owns(6);
        await peer(topic, groupId, theirs);
        await shared(leader);
        await leader.member.leave();
        await shared();
        const follower = join(connect(), options);
        await shared(follower);
        await shared(follower, join(connect(), options));
        if (assignor === 'cooperative-sticky')
          expect([leader.seen.revoked.length, follower.seen.revoked.length]).toEqual([3, 1]);
      },
    );

    test('reads across the gaps of a compacted topic', async () => {
      const configs = {
        'cleanup.policy': 'compact',
        'segment.ms': 100,
        'min.cleanable.dirty.ratio': 0,
      };
      const { topic, start } = await newTopic({ configs });
      const write = (input: string) => runKcat(['-P', '-t', topic, '-K:', '-z', 'lz4'], { input });
      await write('a:old\nb:kept\nc:old\n');
      await write('a:new\nc:new\n');
      const transport = connect();
      await until(async () => {
        await write('roll:over\n');
        const tail = new Tail(transport, start);
        const messages = await tail.readTo(0, 5).finally(() => tail.reader.close());
        expect(messages.slice(0, 3).map(({ offset, value }) => `${offset} ${value}`)).toEqual([
          '1 kept',
          '3 new',
          '4 new',
        ]);
      });
    });

    test("carries a record of 10 MB, and takes the broker's timestamps", async () => {
      const { first, start } = await newTopic({
        configs: { 'max.message.bytes': 11_000_000, 'message.timestamp.type': 'LogAppendTime' },
      });
      const [transport, value] = [connect(), randomBytes(10_000_000)];
      const { logAppendTime } = await transport
        .openWriter({ compression: 'zstd' })
        .append(first, batchOf(value, 'after'));
      const messages = await new Tail(transport, start, { maxBufferedBytes: 1000 }).take(2);
      expect(messages[0].value?.equals(value)).toBe(true);
      expect(logAppendTime).not.toBe(T0);
      expect(messages.map(({ timestamp }) => timestamp)).toEqual([logAppendTime, logAppendTime]);
    });
  },
);
