import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BatchBuilder, ManualClock, MemoryTransport, partitionForKey } from '../../src/index.js';
import { Tail, textsOf } from '../contract/harness.js';

const first = { topic: 'orders', partition: 0 };

function setUp(partitions = 1) {
  const clock = new ManualClock();
  const transport = new MemoryTransport({ clock });
  transport.createTopic('orders', { partitions });
  return { clock, transport };
}

test('takes a lone string as one record', () => {
  const { transport } = setUp();
  transport.produce('orders', '{"id":1}');
  expect(transport.texts('orders')).toEqual(['{"id":1}']);
});

test('takes records by name or URI, and places them as a producer would', () => {
  const { transport, clock } = setUp(3);
  transport.produce('secure:/rn:kafka:prod:aws_us-west-1::main:orders', [
    'a',
    'b',
    Buffer.from('c'),
    null,
  ]);
  expect([0, 1, 2].map((partition) => transport.texts('orders', partition))).toEqual([
    ['a', null],
    ['b'],
    ['c'],
  ]);
  transport.produce('orders', [{ key: 'k', value: 'keyed' }]);
  expect(transport.messages('orders', partitionForKey('k', 3)).at(-1)).toMatchObject({
    key: Buffer.from('k'),
    timestamp: clock.now(),
  });
  expect(() => transport.createTopic('orders')).toThrow(/exists/);
  expect(() => transport.produce('orders', [{ value: 'a', partition: 3 }])).toThrow(
    /no partition 3/,
  );
  expect(() => transport.produce('orders', [{ id: 1 } as never])).toThrow(
    expect.objectContaining({ code: 'INVALID_MESSAGE' }),
  );
});

test('compaction keeps the last record of each key, and the offsets', async () => {
  const { transport } = setUp();
  transport.produce('orders', [
    { key: 'a', value: '1' },
    { key: 'b', value: '2' },
  ]);
  transport.produce('orders', [{ key: 'a', value: '3' }]);
  transport.produce('orders', ['unkeyed', { key: 'a', value: null }]);
  transport.compact('orders');
  const read = await new Tail(transport, [{ ...first, offset: 0 }]).readTo(0, 5);
  expect([read.map(({ offset }) => offset), textsOf(read)]).toEqual([
    [1, 3, 4],
    ['2', 'unkeyed', null],
  ]);
});

test('a log that was truncated and grew again is noticed by its leader epoch', async () => {
  const { transport } = setUp();
  transport.produce('orders', ['a', 'b', 'c']);
  const [overtaken, safe] = [0, 1].map(() => new Tail(transport, []));
  overtaken.seek({ ...first, offset: 0 });
  await overtaken.take(3);
  transport.truncate('orders', 0, 1);
  transport.produce('orders', ['x', 'y', 'z']);
  expect(await overtaken.failure()).toMatchObject({
    error: { code: 'LOG_TRUNCATED' },
    resumeOffset: 1,
  });
  safe.seek({ ...first, offset: 1, leaderEpoch: 0 });
  expect((await safe.next()).progress).toMatchObject([{ nextOffset: 4, leaderEpoch: 1 }]);
});

test('one result never spans two leader epochs', async () => {
  const { transport } = setUp();
  transport.produce('orders', ['a']);
  transport.electLeader('orders');
  transport.produce('orders', ['b']);
  const tail = new Tail(transport, [{ ...first, offset: 0 }]);
  expect([...(await tail.next()).progress, ...(await tail.next()).progress]).toMatchObject([
    { nextOffset: 1, leaderEpoch: 0 },
    { nextOffset: 2, leaderEpoch: 1 },
  ]);
});

test('a transaction that stays open is aborted by the clock', async () => {
  const { transport, clock } = setUp();
  const writer = transport.openWriter({ transactionalId: 'slow', transactionTimeoutMs: 1000 });
  const records = new BatchBuilder();
  records.append({ value: 'inside', timestamp: 0 });
  await writer.append(first, records);
  transport.produce('orders', ['after']);
  expect(transport.texts('orders')).toEqual([]);
  await clock.advance(1000);
  expect(transport.texts('orders')).toEqual(['after']);
  await expect(writer.endTransaction('commit')).rejects.toMatchObject({ code: 'PRODUCER_FENCED' });
});

test('after any appends, compaction, retention and truncation, reads in pieces match a plain list', async () => {
  const step = fc.tuple(
    fc.constantFrom('append', 'append', 'compact', 'delete', 'truncate'),
    fc.array(fc.nat(4), { minLength: 1, maxLength: 6 }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(step, { maxLength: 12 }),
      fc.integer({ min: 1, max: 5 }),
      async (steps, limit) => {
        const { transport } = setUp();
        let [model, start, end] = [[] as { key: string; offset: number }[], 0, 0];
        for (const [action, numbers] of steps) {
          if (action === 'append') {
            transport.produce(
              'orders',
              numbers.map((key) => ({ key: String(key), value: '' })),
            );
            model.push(...numbers.map((key) => ({ key: String(key), offset: end++ })));
          } else if (action === 'compact') {
            transport.compact('orders');
            model = model.filter(
              (record, _, all) => record === all.findLast(({ key }) => key === record.key),
            );
          } else if (action === 'delete')
            transport.deleteRecords('orders', 0, (start = Math.min(start + numbers[0], end)));
          else transport.truncate('orders', 0, (end = Math.max(end - numbers[0], start)));
          model = model.filter(({ offset }) => offset >= start && offset < end);
        }
        transport.limitReads(limit);
        const tail = new Tail(transport, [{ ...first, offset: start }]);
        const read = [];
        for (let offset = start; offset < end;) {
          const { progress, messages } = await tail.next();
          expect(messages.length).toBeLessThanOrEqual(limit);
          read.push(
            ...messages.map((message) => ({ key: String(message.key), offset: message.offset })),
          );
          offset = progress[0].nextOffset;
        }
        expect(read).toEqual(model);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
