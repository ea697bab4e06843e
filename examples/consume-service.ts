// A service that consumes: typed messages, a readiness probe, and a graceful stop on SIGTERM.
// It stops by itself once it has caught up, unless it is given --serve.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PscConsumer, serdes } from '@millrace/core';
import { sampleEvents, sampleTopic, type SampleEvent } from './support/index.js';

const values = [...sampleEvents(100), '{"cut short":'];
const { connection, topic, groupId } = await sampleTopic({ values });

const consumer = new PscConsumer({
  ...connection,
  groupId,
  valueDeserializer: serdes.json<SampleEvent>(),
  // Without this, the loop throws at a record that is not JSON.
  onDecodeError: (_error, { partition, offset }) => console.log(`Skipped ${partition}:${offset}`),
});

const probe = createServer((_request, response) => {
  const stats = consumer.stats();
  response.writeHead(stats.health === 'healthy' ? 200 : 503).end(JSON.stringify(stats));
});
await once(probe.listen(0, '127.0.0.1'), 'listening');
console.log(`Readiness at http://127.0.0.1:${(probe.address() as AddressInfo).port}`);

const stop = new AbortController();
process.once('SIGTERM', () => stop.abort());
process.once('SIGINT', () => stop.abort());
if (!process.argv.includes('--serve')) {
  consumer.on('committed', async () => {
    const partitions = await consumer.lag();
    if (partitions.every(({ lagRecords }) => lagRecords === 0)) stop.abort();
  });
}

const revenue = new Map<string, number>();
try {
  await consumer.subscribe([topic]);
  // The signal lets the message in hand finish, so that a restart repeats nothing.
  for await (const { value: event } of consumer.messages({ signal: stop.signal })) {
    if (event?.type !== 'purchase') continue;
    revenue.set(event.country, (revenue.get(event.country) ?? 0) + event.amount);
  }
} finally {
  await consumer.close();
  probe.close();
}

for (const [country, amount] of [...revenue].sort()) console.log(country, amount.toFixed(2));
