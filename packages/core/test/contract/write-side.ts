import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { BatchBuilder, type Bytes, type TopicPartition, type Transport } from '../../src/index.js';
import { connect, join, setUp, T0, Tail, textsOf, until, type ContractCluster } from './harness.js';

function batchOf(...values: (Bytes | null)[]): BatchBuilder {
  const builder = new BatchBuilder();
  for (const value of values) builder.append({ value, timestamp: T0 });
  return builder;
}

function reaches(transport: Transport, partition: TopicPartition, offset: number) {
  return until(async () =>
    expect(await transport.listOffsets([partition], 'latest')).toEqual([offset]),
  );
}

async function transactionalWriter(transport: Transport, transactionalId: string) {
  const writer = transport.openWriter({ transactionalId });
  await writer.initTransactions();
  return writer;
}

export function describeWriting(cluster: ContractCluster): void {
  describe('a writer', () => {
    test.each(['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const)(
      'keeps the order of concurrent appends, with %s',
      async (compression) => {
        const { transport, first } = await setUp(cluster);
        const writer = transport.openWriter({ compression });
        const values = Array.from({ length: 30 }, (_, i) => `value ${i}`);
        const appended = await Promise.all(
          values.map((value) => writer.append(first, batchOf(value, null))),
        );
        expect(appended.map(({ baseOffset }) => baseOffset)).toEqual(values.map((_, i) => i * 2));
        expect(textsOf(await new Tail(transport, [{ ...first, offset: 0 }]).take(60))).toEqual(
          values.flatMap((value) => [value, null]),
        );
      },
    );

    test('fails a batch that is too large, and goes on', async () => {
      const { transport, first } = await setUp(cluster);
      const writer = transport.openWriter();
      await expect(writer.append(first, batchOf(randomBytes(2_000_000)))).rejects.toMatchObject({
        code: 'RECORD_TOO_LARGE',
        retriable: false,
      });
      expect(await writer.append(first, batchOf('small'))).toMatchObject({ baseOffset: 0 });
    });

    test('rejects what is pending when it closes', async () => {
      const { transport, first } = await setUp(cluster);
      const writer = transport.openWriter();
      await Promise.all([
        expect(writer.append(first, batchOf('a'))).rejects.toThrow(/closed/),
        writer.close(),
      ]);
    });
  });

  describe('a transaction', () => {
    test('is read once committed, never if aborted, and its marker takes an offset', async () => {
      const { transport, topic, first } = await setUp(cluster);
      const writer = await transactionalWriter(transport, topic);
      await writer.append(first, batchOf('dropped', 'too'));
      await writer.endTransaction('abort');
      expect(await writer.append(first, batchOf('kept'))).toMatchObject({ baseOffset: 3 });
      await writer.endTransaction('commit');
      const from = [{ ...first, offset: 0 }];
      expect(await new Tail(transport, from).readTo(0, 5)).toMatchObject([{ offset: 3 }]);
      const uncommitted = new Tail(transport, from, { isolation: 'read_uncommitted' });
      expect(textsOf(await uncommitted.readTo(0, 5))).toEqual(['dropped', 'too', 'kept']);
    });

    test('holds back all after it while it is open', async () => {
      const { transport, topic, first } = await setUp(cluster);
      const [plain, writer] = [transport.openWriter(), await transactionalWriter(transport, topic)];
      await plain.append(first, batchOf('before'));
      await writer.append(first, batchOf('inside'));
      await plain.append(first, batchOf('after'));
      expect(await transport.listOffsets([first], 'latest')).toEqual([1]);
      expect(await transport.listOffsets([first], 'latest', 'read_uncommitted')).toEqual([3]);
      const tail = new Tail(transport, [{ ...first, offset: 0 }]);
      expect((await tail.next()).progress).toMatchObject([{ nextOffset: 1, endOffset: 1 }]);
      await writer.endTransaction('commit');
      expect(textsOf(await tail.readTo(0, 4))).toEqual(['inside', 'after']);
    });

    test('is aborted, and its writer fenced, by a newer holder of the id', async () => {
      const { transport, topic, first } = await setUp(cluster);
      const zombie = await transactionalWriter(transport, topic);
      await zombie.append(first, batchOf('zombie'));
      await transactionalWriter(connect(cluster), topic);
      await expect(zombie.endTransaction('commit')).rejects.toMatchObject({
        code: 'PRODUCER_FENCED',
        retriable: false,
      });
      await reaches(transport, first, 2);
      expect(await new Tail(transport, [{ ...first, offset: 0 }]).readTo(0, 2)).toEqual([]);
    });

    test.each([
      ['commit', 8],
      ['abort', 1],
    ] as const)('settles its offsets on %s, and is waited for', async (outcome, offset) => {
      const { transport, topic, groupId, first } = await setUp(cluster);
      const { member, owns } = join(transport, { groupId, topics: [topic] });
      await owns(1);
      await member.commit([{ ...first, offset: 1 }]);
      const writer = await transactionalWriter(transport, topic);
      await writer.commitInTransaction(member.identity(), [{ ...first, offset: 8 }]);
      const committed = transport.committed(groupId, [first]);
      await writer.endTransaction(outcome);
      expect(await committed).toMatchObject([{ offset }]);
    });

    test('takes no offsets from an earlier generation', async () => {
      const { transport, topic, groupId, first } = await setUp(cluster, 2);
      const one = join(transport, { groupId, topics: [topic] });
      await one.owns(2);
      const stale = one.member.identity();
      await join(connect(cluster), { groupId, topics: [topic] }).owns(1);
      const writer = await transactionalWriter(transport, topic);
      await expect(
        writer.commitInTransaction(stale, [{ ...first, offset: 8 }]),
      ).rejects.toMatchObject({ code: 'COMMIT_REFUSED' });
      await writer.endTransaction('abort');
      expect(await transport.committed(groupId, [first])).toEqual([undefined]);
    });
  });
}
