// Finds a topic's brokers by asking a company's own HTTP registry, and reads the topic by its URI.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PscConsumer } from '@millrace/core';
import { TopicUri, type Endpoint, type ServiceDiscoveryProvider } from '@millrace/uri';
import { sampleEvents, sampleTopic } from './support/index.js';

class RegistryDiscovery implements ServiceDiscoveryProvider {
  constructor(private readonly registry: string) {}

  async discover(uri: TopicUri): Promise<Endpoint | undefined> {
    const response = await fetch(this.describe(uri)).catch(outage);
    if (response.status === 404) return undefined;
    if (!response.ok) outage(`status ${response.status}`);
    return (await response.json()) as Endpoint;
  }

  describe({ prefix }: TopicUri): string {
    return `${this.registry}/clusters/${encodeURIComponent(prefix)}`;
  }
}

/** Being retriable, it passes the question to the next provider, and is asked again later. */
function outage(cause: unknown): never {
  throw Object.assign(new Error('The registry is down.', { cause }), { retriable: true });
}

const { connection, topic, groupId } = await sampleTopic({ values: sampleEvents(3) });
const uri = TopicUri.parse(`plaintext:/rn:kafka:dev:local_here::main:${topic}`);

// A registry that knows one cluster.
const brokers = 'brokers' in connection ? connection.brokers : ['localhost:9092'];
const registry = createServer((request, response) => {
  if (request.url?.endsWith(encodeURIComponent(uri.prefix)))
    response.end(JSON.stringify({ brokers }));
  else response.writeHead(404).end();
});
await once(registry.listen(0, '127.0.0.1'), 'listening');
const provider = new RegistryDiscovery(
  `http://127.0.0.1:${(registry.address() as AddressInfo).port}`,
);
console.log(`${uri.prefix} is at`, await provider.discover(uri));

// In memory, `connection` holds a transport, which takes the place of discovery.
const consumer = new PscConsumer({ ...connection, discovery: [provider], groupId });
await consumer.subscribe([String(uri)]);
let left = 3;
for await (const message of consumer) {
  console.log(message.topic, message.value?.toString());
  if (--left === 0) break;
}
await consumer.close();
registry.close();
