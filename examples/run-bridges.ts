// Runs IBM bridge files side by side, until they have caught up or, with --serve, until stopped:
//   KAFKA_BROKERS=host:9093 KAFKA_API_KEY=... npx tsx examples/run-bridges.ts --serve a.json b.json
// With no files or no KAFKA_BROKERS it rehearses, from a sample topic to buckets in memory.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf, Pipeline, type ConnectionOptions } from '@millrace/core';
import {
  MemoryStore,
  parseBridgeConfig,
  type BridgeConfig,
  type BridgeOptions,
} from '@millrace/cos';
import { sampleEvents, sampleTopic } from './support/index.js';

const { values: flags, positionals } = parseArgs({
  options: { serve: { type: 'boolean' } },
  allowPositionals: true,
});
const { KAFKA_BROKERS, KAFKA_API_KEY } = process.env;
const isRehearsal = !KAFKA_BROKERS || positionals.length === 0;
const samples = ['by-offset.json', 'by-date.json'].map((name) =>
  join(import.meta.dirname, 'bridges', name),
);
const files = positionals.length > 0 ? positionals : samples;

const buckets = new Map<string, MemoryStore>();
function bucketInMemory(name: string): MemoryStore {
  const store = buckets.get(name) ?? new MemoryStore();
  buckets.set(name, store);
  return store;
}

async function source(): Promise<ConnectionOptions & { topics?: string[] }> {
  if (isRehearsal) {
    const { connection, topic } = await sampleTopic({ partitions: 1, values: sampleEvents(2500) });
    return { ...connection, topics: [topic] };
  }
  const brokers = KAFKA_BROKERS.split(',');
  if (!KAFKA_API_KEY) return { brokers };
  return {
    brokers,
    ssl: true,
    sasl: { mechanism: 'plain', username: 'token', password: KAFKA_API_KEY },
  };
}

// Every file is read before any bridge starts, so that a mistake in one starts none.
const bridges = new Map<string, BridgeConfig>();
const options: BridgeOptions = isRehearsal ? { store: bucketInMemory } : {};
for (const file of files) {
  try {
    const bridge = parseBridgeConfig(await readFile(file, 'utf8'), options);
    if (bridges.has(bridge.groupId)) throw new Error('An earlier bridge has the same name.');
    bridges.set(bridge.groupId, bridge);
  } catch (error) {
    console.error(`${file}: ${messageOf(error)}`);
    process.exit(1);
  }
}

const stop = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stop.abort());
const shared = await source();
if (isRehearsal) console.log('A rehearsal: no credential is checked, and no bucket is written to.');

await Promise.all(
  [...bridges].map(async ([name, bridge]) => {
    const { bytes, intervalMs } = bridge.flush;
    console.log(
      `${name} reads ${bridge.topics.join()}, and uploads at ${bytes} bytes or ${intervalMs} ms.`,
    );
    const groupId = isRehearsal ? `${shared.topics?.join()}-${name}` : name;
    try {
      const pipeline = new Pipeline({ ...bridge, ...shared, groupId });
      pipeline.on('retry', ({ error }) => console.warn(`${name} retries: ${messageOf(error)}`));
      await pipeline.run({ signal: stop.signal, until: flags.serve ? undefined : 'caught-up' });
    } catch (error) {
      console.error(`${name} stopped: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }),
);

for (const [bucket, store] of buckets) {
  const folders = new Set(store.keys().map((key) => key.replace(/\/[^/]*$/, '')));
  for (const folder of folders) console.log(`${bucket}/${folder}/`);
}
