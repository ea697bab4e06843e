// A page where you type a query and watch its answer fill from history and then move live.
//   npx tsx examples/live-dashboard.ts --serve
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { PscProducer } from '@millrace/core';
import { QueryEngine, serveQueries } from '@millrace/query';
import { sale } from './live-dashboard/sales.js';
import { sampleTopic } from './support/index.js';

const keepsServing = process.argv.includes('--serve');
const HISTORY_MS = 30 * 60_000;
const HISTORY_RECORDS = keepsServing ? 100_000 : 1000;

const began = Date.now() - HISTORY_MS;
const { connection, topic } = await sampleTopic({
  name: 'sales',
  values: Array.from({ length: HISTORY_RECORDS }, (_, i) =>
    sale(began + (i * HISTORY_MS) / HISTORY_RECORDS),
  ),
});

// Your own server: it serves the page, and the queries are mounted on it under /api.
const files = new Map([
  ['/', { name: 'index.html', type: 'text/html' }],
  ['/page.css', { name: 'page.css', type: 'text/css' }],
  ['/page.js', { name: 'page.js', type: 'text/javascript' }],
]);
const server = createServer(async (request, response) => {
  const file = files.get(request.url ?? '');
  if (!file) return response.writeHead(404).end();
  const body = await readFile(new URL(`live-dashboard/${file.name}`, import.meta.url));
  return response.writeHead(200, { 'Content-Type': `${file.type}; charset=utf-8` }).end(body);
});
await once(server.listen(Number(process.env.PORT ?? 0), '127.0.0.1'), 'listening');

const engine = new QueryEngine(connection);
const producer = new PscProducer(connection);
const queries = await serveQueries({
  engine,
  topic,
  server,
  basePath: '/api',
  importWith: producer,
});

if (keepsServing) {
  console.log(`Open ${new URL('/', queries.url).href}`);
  setInterval(() => {
    const sales = Array.from({ length: 5 }, () => ({
      topic,
      value: JSON.stringify(sale(Date.now())),
    }));
    producer.sendBatch(sales).catch(console.error);
  }, 100);
} else {
  console.table(
    await engine.run(topic, { type: 'group', match: { type: 'purchase' }, group_by: 'country' }),
  );
  console.log('Run this with --serve to open the page.');
  await queries.close();
  await Promise.all([engine.close(), producer.close()]);
  server.close();
}
