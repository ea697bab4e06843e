import { PGlite } from '@electric-sql/pglite';
import { checkSink, makeSegment, makeWriteContext } from '@millrace/core';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { requireServer, servers } from '../../tools/servers/index.js';
import { OrdersSink } from './orders-sink.js';

function check(database) {
  return checkSink({
    createSink: () => new OrdersSink(database),
    record: (id) => (id % 5 === 0 ? 'not an order' : JSON.stringify({ id, amount: 9.5 })),
    storedIds: async () =>
      (await database.query('SELECT id FROM orders')).rows.map(({ id }) => Number(id)),
  });
}

test('it inserts orders and rejects the rest', async () => {
  const inserts = [];
  const sink = new OrdersSink({ query: async (_, values) => inserts.push(values) });
  const context = makeWriteContext();
  await sink.write(makeSegment(['{"id":1,"amount":2.5}', null], { startOffset: 40 }), context);
  expect(inserts).toEqual([['testid', 0, [40], [1], [2.5]]]);
  expect(context.rejects).toMatchObject([{ message: { offset: 41 } }]);
});

test('it is exactly-once in process', { timeout: 120_000 }, async () => {
  const database = new PGlite();
  onTestFinished(() => database.close());
  expect(await check(database)).toEqual([]);
});

test.skipIf(!servers.postgres)('it is exactly-once on a PostgreSQL server', async () => {
  const schema = `test_${Date.now()}`;
  const pool = new pg.Pool({
    connectionString: requireServer('postgres').url,
    options: `-c search_path=${schema}`,
  });
  onTestFinished(() => pool.query(`DROP SCHEMA ${schema} CASCADE`).then(() => pool.end()));
  await pool.query(`CREATE SCHEMA ${schema}`);
  await new OrdersSink(pool).open();
  expect(await check(pool)).toEqual([]);
});
