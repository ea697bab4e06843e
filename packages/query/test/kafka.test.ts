import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PscProducer } from '@millrace/core';
import { QueryEngine } from '@millrace/query';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventFactory } from '../../../bench/fixtures/events.js';
import {
  createTopic,
  deleteTopic,
  programs,
  requireServer,
  runKcat,
  runPython,
  servers,
} from '../../../tools/servers/index.js';
import { numbered, until } from './support/setup.js';

const THOUSANDS = Number(process.env.QUERY_RECORDS ?? 60_000) / 1000;

const of = (kind, field, more = {}) => ({ [kind]: { field, ...more } });

/** Each query, and the same in SQL. */
const QUESTIONS = [
  [
    { type: 'count', match: { type: 'PURCHASE', 'user.device.mobile': true } },
    `select count(*) count from e where type = 'purchase' and mobile`,
  ],
  [
    {
      type: 'count',
      bool: {
        should: [
          { prefix: { 'items.sku': 'A7' } },
          { range: { 'items.amount': { gt: 400, lte: 450.5 } } },
        ],
        must_not: { terms: { 'user.country': ['US', 'DE'] } },
      },
    },
    `select count(*) count from e where (sku like 'A7%' or amount > 400 and amount <= 450.5) and country not in ('US', 'DE')`,
  ],
  [
    {
      type: 'group',
      group_by: [{ field: 'user.country', as: 'country' }, 'type'],
      aggs: {
        least: of('min', 'items.amount'),
        most: of('max', 'items.amount'),
        revenue: of('sum', 'items.amount'),
        mean: of('avg', 'items.quantity'),
        skus: of('cardinality', 'items.sku'),
      },
    },
    `select country, type, count(*) count, min(amount) "least", max(amount) most, sum(amount) revenue, avg(quantity) mean, count(distinct sku) skus from e group by all order by count desc, country, type`,
  ],
  [
    {
      type: 'group',
      group_by: { field: 'user.id', as: 'buyer' },
      sort: [{ count: 'desc' }, { buyer: 'desc' }],
      limit: 25,
    },
    `select buyer, count(*) count from e group by all order by count desc, buyer desc limit 25`,
  ],
  [
    {
      type: 'group',
      group_by: { field: 'timestamp', as: 'start', interval: 'day', time_zone: 'America/New_York' },
      range: { timestamp: { gte: '2026-01-01T03:00+01:00' } },
    },
    `select strftime(timezone('UTC', date_trunc('day', moment)), '%Y-%m-%dT%H:%M:%S.000Z') "start", count(*) count from e where moment >= '2026-01-01 02:00:00+00' group by all order by 1`,
  ],
  [
    {
      type: 'search',
      term: { type: 'cart' },
      sort: [{ 'items.amount': 'desc' }, 'timestamp'],
      _source: ['id'],
      limit: 50,
    },
    `select id from e where type = 'cart' order by amount desc, moment limit 50`,
  ],
  [
    {
      type: 'count',
      aggs: {
        buyers: of('cardinality', 'user.id', { precision_threshold: 200_000 }),
        spread: of('percentiles', 'items.quantity', { percents: [50, 95] }),
      },
    },
    `select count(*) count, count(distinct buyer) buyers, {'50': quantile_cont(quantity, 0.5), '95': quantile_cont(quantity, 0.95)} spread from e`,
  ],
];

const ASK_DUCKDB = `
import duckdb, json, sys
db = duckdb.connect()
db.execute("set enable_progress_bar = false; set timezone = 'UTC'")
db.execute("""create table e as select id, timestamp::timestamptz moment, type, "user".id buyer, "user".country,
  "user".device.mobile, unnest(items, recursive := true) from read_json(?)""", [sys.argv[1]])
db.execute("set timezone = 'America/New_York'")
def rows(sql):
    result = db.execute(sql)
    return [dict(zip([column[0] for column in result.description], row)) for row in result.fetchall()]
print(json.dumps([rows(sql) for sql in sys.argv[2:]]))`;

/** DuckDB's sums of doubles depend on their order. */
const roundRevenue = (rows) =>
  rows.map((row) => (row.revenue ? { ...row, revenue: row.revenue.toFixed(2) } : row));

async function topicAndEngine(options = {}) {
  const { brokers } = requireServer('kafka');
  const topic = await createTopic({ partitions: 4 });
  const engine = new QueryEngine({ brokers, ...options });
  onTestFinished(async () => {
    await engine.close();
    await deleteTopic(topic);
  });
  return { brokers, topic, engine };
}

describe.skipIf(!servers.kafka)('on Kafka', () => {
  test.skipIf(!programs.kcat || !programs.python)(
    "results equal DuckDB's",
    async () => {
      const { topic, engine } = await topicAndEngine({ workers: 1, workerMinRecords: 1 });
      const folder = await mkdtemp(join(tmpdir(), 'millrace-query-'));
      onTestFinished(() => rm(folder, { recursive: true }));
      const file = join(folder, 'events.jsonl');
      const eventAt = eventFactory({ shape: 'nested', bytes: 230, stepMs: 5000 });
      for (let i = 0; i < THOUSANDS; i++) {
        await appendFile(file, numbered(1000, (j) => `${eventAt(i * 1000 + j)}\n`).join(''));
      }
      await runKcat(['-P', '-t', topic, '-z', 'lz4', '-l', file], { timeoutMs: 600_000 });

      const results = await Promise.all(QUESTIONS.map(([query]) => engine.run(topic, query)));
      const printed = await runPython(ASK_DUCKDB, [file, ...QUESTIONS.map(([, sql]) => sql)], {
        timeoutMs: 600_000,
      });
      expect(results.map((result) => roundRevenue([result].flat()))).toEqual(
        JSON.parse(printed).map(roundRevenue),
      );
      expect(engine.stats()).toMatchObject({ replays: 1, recordsOnWorkers: THOUSANDS * 1000 });
    },
    900_000,
  );

  test('a watch follows commits, skips aborts, and seeks by time', async () => {
    const { brokers, topic, engine } = await topicAndEngine();
    const producer = new PscProducer({ brokers, transactionalId: topic });
    onTestFinished(() => producer.close());
    const send = (value, timestamp) => (tx) => tx.send({ topic, partition: 1, value, timestamp });
    await producer.transaction(send('{"n":1}', 1000));
    const updates = engine.watch(topic, { type: 'search', sort: 'n' });
    await until(updates, ({ result, caughtUp }) => caughtUp && result.length === 1);

    const aborted = producer.transaction(async (tx) => {
      await send('{"n":2}', 2000)(tx);
      throw new Error('abort');
    });
    await expect(aborted).rejects.toThrow('abort');
    await producer.transaction(send('{"n":3}', 3000));
    expect((await updates.next()).value.result).toEqual([{ n: 1 }, { n: 3 }]);
    expect(await engine.run(topic, { type: 'search', time_range: { from: 1500 } })).toEqual([
      { n: 3 },
    ]);
  });
});
