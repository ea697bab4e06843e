import { describe, expect, test } from 'vitest';
import { createTopic, deleteTopic, servers, withAdmin } from '../../../../tools/servers/index.js';
import {
  ApiVersions,
  Fetch,
  Metadata,
  OffsetForLeaderEpoch,
} from '../../src/kafka/protocol/apis.js';
import { Tail, textsOf, until } from '../contract/harness.js';
import { BrokerProxy } from './broker-proxy.js';
import { batchOf, behindProxy, connect, newTopic } from './support.js';

const longPolls = (proxy: BrokerProxy) =>
  proxy.requests(Fetch).filter(({ request }) => request.maxWaitMs >= 500);

describe.skipIf(!servers.kafka)('a reader on Kafka', () => {
  test.each(['cut', 'hang'] as const)(
    'loses and repeats nothing when a reply meets a %s',
    async (fate) => {
      const { proxy, transport, write, start } = await behindProxy();
      await write('a', 'b');
      const retries: unknown[] = [];
      proxy.onNextReply(Fetch, () => fate);
      const tail = new Tail(transport, start, { onRetry: (error) => retries.push(error) });
      expect(textsOf(await tail.take(2))).toEqual(['a', 'b']);
      await write('c');
      expect(textsOf(await tail.take(1))).toEqual(['c']);
      expect(retries[0]).toMatchObject({
        code: fate === 'cut' ? 'CONNECTION_LOST' : 'REQUEST_TIMEOUT',
        retriable: true,
      });
    },
  );

  test('follows discovery to a new address when the old one stops answering', async () => {
    const { proxy, write, start } = await behindProxy();
    let { brokers } = proxy;
    const tail = new Tail(connect({ brokers: async () => ({ brokers }) }), start);
    await write('a');
    await tail.take(1);
    ({ brokers } = await BrokerProxy.start());
    proxy.isDown = true;
    proxy.cutAll();
    await write('b');
    expect(textsOf(await tail.take(1))).toEqual(['b']);
  });

  test('serves a seek and a resume while a long poll is still out', async () => {
    const { proxy, transport, write, first, second } = await behindProxy({ partitions: 2 });
    await write('a');
    proxy.intercept(Fetch, ({ maxWaitMs }) =>
      maxWaitMs >= 500 ? (new Promise(() => undefined) as never) : undefined,
    );
    const retries: unknown[] = [];
    const tail = new Tail(transport, [{ ...second, offset: 0 }], {
      onRetry: (error) => retries.push(error),
    });
    await until(() => expect(longPolls(proxy)).toHaveLength(1));
    tail.seek({ ...first, offset: 0 });
    expect(textsOf(await tail.take(1))).toEqual(['a']);
    tail.reader.pause(first);
    await write('b');
    tail.reader.resume(first);
    expect(textsOf(await tail.take(1))).toEqual(['b']);
    expect(retries).toEqual([]);
  });

  test('settles into one long poll for all that is idle', async () => {
    const { proxy, transport, first, second } = await behindProxy({ partitions: 2 });
    const tail = new Tail(transport, [{ ...first, offset: 0 }]);
    await until(() => expect(longPolls(proxy)).not.toEqual([]));
    tail.seek({ ...second, offset: 0 });
    await until(() => {
      const latest = proxy.requests(Fetch).slice(-2);
      expect(
        latest.map(({ request }) => [request.maxWaitMs, request.topics[0].partitions.length]),
      ).toEqual([
        [500, 2],
        [500, 2],
      ]);
    });
  });

  test('asks a distant broker for a backlog in fetches of half its bound', async () => {
    const { proxy, transport, direct, first, start } = await behindProxy();
    proxy.delayReplies(ApiVersions, () => 20);
    const writer = direct.openWriter({});
    for (let i = 0; i < 4; i++) await writer.append(first, batchOf(Buffer.alloc(10_000)));
    await new Tail(transport, start, { maxBufferedBytes: 50_000 }).take(4);
    const largest = Math.max(...proxy.requests(Fetch).map(({ request }) => request.maxBytes));
    expect(largest).toBeGreaterThan(12_500);
    expect(largest).toBeLessThanOrEqual(25_000);
  });

  test('keeps to its bound after decompression, while paused', async () => {
    const { first, start } = await newTopic();
    const transport = connect();
    const writer = transport.openWriter({ compression: 'gzip' });
    await Promise.all(
      Array.from({ length: 100 }, () => writer.append(first, batchOf(Buffer.alloc(100_000)))),
    );
    const tail = new Tail(transport, start, { maxBufferedBytes: 1_000_000 });
    let count = (await tail.take(1)).length;
    tail.reader.pause(first);
    const all = (async () => {
      while (count < 100) count = (await tail.take(1)).length + count;
    })();
    for (let i = 0; i < 30; i++) await transport.listOffsets([first], 'latest');
    expect(count).toBeLessThan(25);
    tail.reader.resume(first);
    await all;
    expect(count).toBe(100);
  });

  test('stops at a corrupt batch, after what came before it, and goes on after a seek', async () => {
    const { proxy, transport, write, first, start } = await behindProxy();
    await write('a');
    await write('b');
    proxy.onNextReply(
      Fetch,
      ({
        topics: [
          {
            partitions: [{ records }],
          },
        ],
      }) => void (records[records.length - 2] ^= 1),
    );
    const tail = new Tail(transport, start);
    const { messages, failure = await tail.failure() } = await tail.next();
    expect([textsOf(messages), failure.error]).toMatchObject([['a'], { code: 'CORRUPT_BATCH' }]);
    tail.seek({ ...first, offset: 1 });
    expect(textsOf(await tail.take(1))).toEqual(['b']);
  });

  test.each([
    [1, 'reports'],
    [2, 'accepts'],
  ])('asks a new leader where its epoch ended, and at %i %s it', async (endOffset) => {
    const { proxy, transport, write, topic, start } = await behindProxy();
    await write('a', 'b');
    const tail = new Tail(transport, start);
    await tail.take(2);
    proxy.onReply(Metadata, (reply) => void (reply.topics[0].partitions[0].leaderEpoch = 1));
    proxy.onNextReply(
      Fetch,
      (reply) => void (reply.topics[0].partitions[0].error = 'FENCED_LEADER_EPOCH'),
    );
    proxy.intercept(OffsetForLeaderEpoch, () => ({
      throttleMs: 0,
      topics: [{ topic, partitions: [{ partition: 0, leaderEpoch: 0, endOffset }] }],
    }));
    if (endOffset === 1)
      expect(await tail.failure()).toMatchObject({
        error: { code: 'LOG_TRUNCATED' },
        resumeOffset: 1,
      });
    else
      await until(() =>
        expect(proxy.requests(Fetch).at(-1)?.request.topics[0].partitions).toMatchObject([
          { offset: 2, currentLeaderEpoch: 1 },
        ]),
      );
    expect(proxy.requests(OffsetForLeaderEpoch)[0].request.topics[0].partitions).toEqual([
      { partition: 0, currentLeaderEpoch: 1, leaderEpoch: 0 },
    ]);
  });

  test('reports a position from an epoch that the log has never reached', async () => {
    const { direct, write, first } = await behindProxy();
    await write('a', 'b');
    expect(
      await new Tail(direct, [{ ...first, offset: 1, leaderEpoch: 7 }]).failure(),
    ).toMatchObject({ error: { code: 'LOG_TRUNCATED' }, resumeOffset: 1 });
  });

  test('notices records deleted, and a topic created again, while it is paused', async () => {
    const { direct, write, topic, first, start } = await behindProxy();
    const [one, other] = [0, 1].map(() => new Tail(direct, start, { maxBufferedBytes: 1 }));
    for (const value of 'abcde') await write(value);
    for (const tail of [one, other]) {
      await tail.take(1);
      tail.reader.pause(first);
    }
    await withAdmin(async (admin) => {
      await admin.fetchTopicOffsets(topic);
      await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '5' }] });
    });
    one.reader.resume(first);
    expect(await one.failure()).toMatchObject({
      error: { code: 'RECORDS_DELETED' },
      resumeOffset: 5,
    });

    await deleteTopic(topic);
    await until(() => createTopic({ name: topic }));
    await write(...'vwxyz');
    other.reader.resume(first);
    expect(await other.failure()).toMatchObject({
      error: { code: 'TOPIC_RECREATED' },
      resumeOffset: 0,
    });
  });

  test('follows a preferred replica, and asks the leader when that is out of range', async () => {
    const { proxy, transport, write, start } = await behindProxy({ rack: 'west' });
    const follower = await BrokerProxy.start();
    await write('a');
    proxy.onReply(
      Metadata,
      (reply) => void reply.brokers.push({ nodeId: 77, host: '127.0.0.1', port: follower.port }),
    );
    proxy.onNextReply(
      Fetch,
      (reply) =>
        void Object.assign(reply.topics[0].partitions[0], {
          preferredReplica: 77,
          records: Buffer.alloc(0),
        }),
    );
    follower.onReply(
      Fetch,
      (reply) =>
        void Object.assign(reply.topics[0].partitions[0], {
          error: 'OFFSET_OUT_OF_RANGE',
          records: Buffer.alloc(0),
        }),
    );
    expect(textsOf(await new Tail(transport, start).take(1))).toEqual(['a']);
    expect(follower.requests(Fetch)).toMatchObject([{ request: { rack: 'west' } }]);
  });

  test('sends nothing on a connection while the broker throttles it', async () => {
    const { proxy, transport, start } = await behindProxy();
    let repliedAt = 0;
    proxy.onReply(Fetch, (reply, { maxWaitMs }) => {
      if (maxWaitMs >= 500 && repliedAt === 0)
        [reply.throttleMs, repliedAt] = [400, performance.now()];
      return undefined;
    });
    new Tail(transport, start);
    await until(() => expect(longPolls(proxy).length).toBeGreaterThan(1));
    expect(longPolls(proxy)[1].at - repliedAt).toBeGreaterThan(300);
  });
});
