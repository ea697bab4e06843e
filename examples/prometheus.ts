// Serves a pipeline's metrics to Prometheus, and its health to a readiness probe.
// With --serve it stays up.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Pipeline } from '@millrace/core';
import { MemoryStore, ObjectStorageSink } from '@millrace/cos';
import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import { sampleTopic } from './support/index.js';

const { connection, topic, groupId } = await sampleTopic({ partitions: 1 });
const exporter = new PrometheusExporter({ preventServerStart: true });
const pipeline = new Pipeline({
  ...connection,
  topics: [topic],
  groupId,
  sink: new ObjectStorageSink({ store: new MemoryStore() }),
  flush: { intervalMs: 100 },
  meter: new MeterProvider({ readers: [exporter] }).getMeter('archiver'),
});

const server = createServer((request, response) => {
  if (request.url === '/metrics') return exporter.getMetricsRequestHandler(request, response);
  const { health } = pipeline.stats();
  response.writeHead(health === 'healthy' ? 200 : 503).end(health);
});
await once(server.listen(Number(process.env.PORT ?? 0), '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
console.log(`Metrics are at ${url}/metrics, and the probe is at ${url}/ready`);

const firstWrite = new Promise((resolve) => pipeline.on('written', resolve));
const running = pipeline.run();
await Promise.race([firstWrite, running]);
console.log(await (await fetch(`${url}/metrics`)).text());

if (!process.argv.includes('--serve')) await pipeline.close();
await running;
server.close();
server.closeAllConnections();
