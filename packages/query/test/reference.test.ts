import { MemoryTransport } from '@millrace/core';
import { QueryEngine } from '@millrace/query';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { query, record } from './support/arbitraries.js';
import { referenceAnswer } from './support/reference.js';
import { numbered, setUp, TOPIC, until } from './support/setup.js';

const numRuns = Number(process.env.FUZZ_RUNS ?? 120);
const records = fc.array(record, { maxLength: 40, size: 'max' });
const queries = fc.array(query, { minLength: 1, maxLength: 20, size: 'max' });

test('history and then live records give what a naive reference gives', async () => {
  const property = fc.asyncProperty(
    records,
    records,
    queries,
    fc.integer({ min: 1, max: 30 }),
    async (history, later, asked, readSize) => {
      const transport = new MemoryTransport();
      transport.createTopic(TOPIC, { partitions: 3 });
      transport.limitReads(readSize);
      transport.produce(TOPIC, history);
      const engine = new QueryEngine({ transport });
      const expected = () => asked.map((one) => referenceAnswer(transport.messages(TOPIC), one));
      const caughtUp = async () => {
        const updates = await Promise.all(asked.map((one) => until(engine.watch(TOPIC, one))));
        return updates.map(({ result, notJson }) => ({ result, notJson }));
      };
      try {
        expect(await caughtUp()).toEqual(expected());
        transport.produce(TOPIC, later);
        expect(await caughtUp()).toEqual(expected());
        expect(engine.stats().records).toBeGreaterThanOrEqual(later.length);
      } finally {
        await engine.close();
      }
    },
  );
  await fc.assert(property, { seed: 9, numRuns });
}, 600_000);

test('states merged from worker threads give the same', async () => {
  const { engine, transport } = setUp([], { workers: 2, workerMinRecords: 1 });
  transport.limitReads(20);
  transport.produce(TOPIC, fc.sample(record, { seed: 1, numRuns: 500 }));
  const asked = fc
    .sample(query, { seed: 2, numRuns: 150 })
    .map((one) => ({ ...one, time_range: {} }));
  const results = await Promise.all(asked.map((one) => engine.run(TOPIC, one)));
  const messages = transport.messages(TOPIC);
  expect(results).toEqual(asked.map((one) => referenceAnswer(messages, one).result));
  expect(engine.stats().workerFailure).toBeUndefined();
  expect(engine.stats().recordsOnWorkers).toBe(500);
}, 120_000);

test('a state too large for one message arrives whole', async () => {
  const { engine, transport } = setUp(
    numbered(15_000, (n) => ({ n: n % 5000 })),
    { workers: 1, workerMinRecords: 1 },
  );
  transport.produce(TOPIC, ['oops']);
  transport.limitReads(3000);
  const { result, notJson } = await until(engine.watch(TOPIC, { type: 'group', group_by: 'n' }));
  expect([result, notJson]).toEqual([numbered(5000, (n) => ({ n, count: 3 })), 1]);
  expect(engine.stats().recordsOnWorkers).toBe(15_001);
}, 120_000);

test('sums, sketches and ties do not depend on order or partitioning', async () => {
  const amounts = fc.sample(fc.double({ min: -1e12, max: 1e12, noNaN: true }), {
    seed: 3,
    numRuns: 6000,
  });
  const values = numbered(6000, (n) => ({ n, amount: amounts[n] + n / 7, kind: n % 5 }));
  const asked = {
    type: 'group',
    group_by: 'kind',
    aggs: {
      sum: { sum: { field: 'amount' } },
      distinct: { cardinality: { field: 'n', precision_threshold: 500 } },
      spread: { percentiles: { field: 'amount' } },
    },
  };
  const answers = [
    setUp(values),
    setUp(values.toReversed()),
    setUp(
      values.toSorted((a, b) => a.amount - b.amount),
      { workers: 2, workerMinRecords: 1 },
    ),
  ].map(({ engine }) => engine.run(TOPIC, asked));
  const [first, ...others] = await Promise.all(answers);
  expect(first.map(({ kind }) => kind)).toEqual([0, 1, 2, 3, 4]);
  expect(others).toEqual([first, first]);
}, 120_000);
