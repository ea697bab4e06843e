import { describe, expect, test } from 'vitest';
import { recordsOf, setUp, T0, Tail, textsOf, until, type ContractCluster } from './harness.js';

/** Takes offsets to ascend, but not to be consecutive. */
export function describeReading(cluster: ContractCluster): void {
  describe('topics and offsets', () => {
    test('lists and describes a topic', async () => {
      const { transport, topic } = await setUp(cluster, 3);
      expect(await transport.listTopics()).toContain(topic);
      expect(await transport.listTopics()).not.toContain('__consumer_offsets');
      expect(await transport.describeTopic(topic)).toMatchObject({
        topic,
        partitionCount: 3,
        topicId: expect.stringMatching(/^[\w-]+$/),
      });
    });

    test('does not create a topic by asking for it', async () => {
      const { transport, topic } = await setUp(cluster);
      const absent = `${topic}-absent`;
      await expect(transport.describeTopic(absent)).rejects.toMatchObject({
        code: 'TOPIC_NOT_FOUND',
      });
      expect(await transport.listTopics()).not.toContain(absent);
    });

    test('finds the earliest and latest offsets, in the order asked', async () => {
      const { transport, first, second } = await setUp(cluster, 2);
      await cluster.write(second, recordsOf('a', 'b'));
      expect(await transport.listOffsets([second, first], 'earliest')).toEqual([0, 0]);
      const [end, emptyEnd] = await transport.listOffsets([second, first], 'latest');
      expect(emptyEnd).toBe(0);
      await cluster.write(second, recordsOf('c'));
      expect(textsOf(await new Tail(transport, [{ ...second, offset: end }]).take(1))).toEqual([
        'c',
      ]);
    });

    test('finds the first record at or after a time, or else the end', async () => {
      const { transport, first } = await setUp(cluster);
      await cluster.write(
        first,
        [0, 10].map((ms) => ({ value: 'early', timestamp: T0 + ms })),
      );
      await cluster.write(
        first,
        [20, 30].map((ms) => ({ value: 'late', timestamp: T0 + ms })),
      );
      const offsets = (await new Tail(transport, [{ ...first, offset: 0 }]).take(4)).map(
        ({ offset }) => offset,
      );
      const at = async (ms: number) =>
        (await transport.listOffsets([first], { timestamp: T0 + ms }))[0];
      expect([await at(-5), await at(10), await at(11), await at(25)]).toEqual(offsets);
      expect([await at(31)]).toEqual(await transport.listOffsets([first], 'latest'));
    });
  });

  describe('a reader', () => {
    test('gives keys, values, headers and timestamps as written', async () => {
      const { transport, first } = await setUp(cluster);
      const value = Buffer.from([0, 255, 10, 128]);
      const headers = [
        { key: 'trace', value: Buffer.from('é') },
        { key: 'other', value: Buffer.from([0]) },
      ];
      await cluster.write(first, [
        { key: 'k', value, headers, timestamp: T0 + 5 },
        { value: '', timestamp: T0 },
      ]);
      expect(await new Tail(transport, [{ ...first, offset: 0 }]).take(2)).toEqual([
        { ...first, offset: 0, timestamp: T0 + 5, key: Buffer.from('k'), value, headers },
        { ...first, offset: 1, timestamp: T0, key: null, value: Buffer.alloc(0), headers: [] },
      ]);
    });

    test('waits for records, and ends where the log ends', async () => {
      const { transport, first } = await setUp(cluster);
      const waiting = new Tail(transport, [{ ...first, offset: 0 }]).next();
      await cluster.write(first, recordsOf('a'));
      const { progress, messages } = await waiting;
      const [end] = await transport.listOffsets([first], 'latest');
      expect(textsOf(messages)).toEqual(['a']);
      expect(progress).toMatchObject([{ nextOffset: end, endOffset: end }]);
    });

    test('seeks into the middle of a batch, and back', async () => {
      const { transport, first } = await setUp(cluster);
      await cluster.write(first, recordsOf('a', 'b', 'c'));
      await cluster.write(first, recordsOf('d'));
      const tail = new Tail(transport, [{ ...first, offset: 2 }]);
      expect(textsOf(await tail.take(2))).toEqual(['c', 'd']);
      tail.seek({ ...first, offset: 1 });
      expect(textsOf(await tail.take(3))).toEqual(['b', 'c', 'd']);
    });

    test('takes up a partition that is sought while it waits', async () => {
      const { transport, first, second } = await setUp(cluster, 2);
      await cluster.write(second, recordsOf('a'));
      const tail = new Tail(transport, [{ ...first, offset: 0 }]);
      const waiting = tail.take(1);
      await transport.listTopics();
      tail.seek({ ...second, offset: 0 });
      expect(textsOf(await waiting)).toEqual(['a']);
    });

    test('holds back a paused partition and forgets a stopped one', async () => {
      const { transport, partitions, first, second } = await setUp(cluster, 3);
      const tail = new Tail(
        transport,
        partitions.map((partition) => ({ ...partition, offset: 0 })),
      );
      tail.reader.pause(first);
      tail.reader.stop(second);
      for (const partition of partitions)
        await cluster.write(partition, recordsOf(`p${partition.partition}`));
      expect(textsOf(await tail.take(1))).toEqual(['p2']);
      tail.reader.resume(first);
      tail.reader.resume(second);
      expect(textsOf(await tail.take(1))).toEqual(['p0']);
    });

    test('starves no partition under a bound smaller than one batch', async () => {
      const { transport, first, second } = await setUp(cluster, 2);
      const big = recordsOf('x'.repeat(300_000));
      for (let i = 0; i < 12; i++) await cluster.write(first, big);
      await cluster.write(second, big);
      const tail = new Tail(
        transport,
        [first, second].map((partition) => ({ ...partition, offset: 0 })),
        { maxBufferedBytes: 1000 },
      );
      const order = (await tail.take(13)).map(({ partition }) => partition);
      expect(order).toHaveLength(13);
      expect(order.indexOf(1)).toBeLessThan(9);
    });

    test('resolves with nothing once it, or its transport, is closed', async () => {
      const { transport, first } = await setUp(cluster);
      const [one, other] = [0, 1].map(() => new Tail(transport, [{ ...first, offset: 0 }]).reader);
      const waiting = [one.next(), other.next()];
      await one.close();
      expect(await waiting[0]).toEqual([]);
      await transport.close();
      expect(await waiting[1]).toEqual([]);
    });

    test('stops at deleted records, and says where the log goes on', async () => {
      const { transport, first } = await setUp(cluster);
      await cluster.write(first, recordsOf('a', 'b'));
      await cluster.expire(first);
      await cluster.write(first, recordsOf('c'));
      const [earliest] = await transport.listOffsets([first], 'earliest');
      const tail = new Tail(transport, [{ ...first, offset: 0 }]);
      expect(await tail.failure()).toMatchObject({
        ...first,
        error: { code: 'RECORDS_DELETED' },
        resumeOffset: earliest,
      });
      tail.seek({ ...first, offset: earliest });
      expect(textsOf(await tail.take(1))).toEqual(['c']);
    });

    test('stops at a position past the end', async () => {
      const { transport, first } = await setUp(cluster);
      await cluster.write(first, recordsOf('a'));
      const [end] = await transport.listOffsets([first], 'latest');
      expect(await new Tail(transport, [{ ...first, offset: end * 5 }]).failure()).toMatchObject({
        error: { code: 'LOG_TRUNCATED' },
        resumeOffset: end,
      });
    });

    test('stops at a topic that was created again', async () => {
      const { transport, topic, first, groupId } = await setUp(cluster);
      const { topicId } = await transport.describeTopic(topic);
      await transport.commit(groupId, [{ ...first, offset: 0 }]);
      await cluster.deleteTopic(topic);
      await until(() => cluster.createTopic(topic, 1));
      await cluster.write(first, recordsOf('new'));
      expect((await transport.describeTopic(topic)).topicId).not.toBe(topicId);
      expect(await new Tail(transport, [{ ...first, offset: 0, topicId }]).failure()).toMatchObject(
        { error: { code: 'TOPIC_RECREATED' }, resumeOffset: 0 },
      );
      await until(async () =>
        expect(await transport.committed(groupId, [first])).toEqual([undefined]),
      );
    });

    test('fails a missing topic alone', async () => {
      const { transport, topic, first } = await setUp(cluster);
      const absent = { topic: `${topic}-absent`, partition: 1 };
      const tail = new Tail(transport, [
        { ...absent, offset: 0 },
        { ...first, offset: 0 },
      ]);
      expect(await tail.failure()).toMatchObject({ ...absent, error: { code: 'TOPIC_NOT_FOUND' } });
      await cluster.write(first, recordsOf('a'));
      expect(textsOf(await tail.take(1))).toEqual(['a']);
    });
  });
}
