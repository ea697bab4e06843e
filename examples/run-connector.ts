// Runs the config of an NSDb sink connector, without Kafka Connect.
//   KAFKA_BROKERS=host:9092 npx tsx examples/run-connector.ts my-connector.json [--serve]
// With no file it runs connector/shop.json on sample records, and prints the bits instead of
// writing them unless NSDB_HOST is set.
import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { Pipeline, type Sink } from '@millrace/core';
import { parseConnectorConfig, type BitMapping } from '@millrace/nsdb';
import { sampleEvents, sampleTopic } from './support/index.js';

const { KAFKA_BROKERS, NSDB_HOST, NSDB_TOKEN } = process.env;
const overrides = { host: NSDB_HOST, token: NSDB_TOKEN };
const { values, positionals } = parseArgs({
  options: { serve: { type: 'boolean' } },
  allowPositionals: true,
});

async function fromFile(file: string): Promise<Pipeline> {
  if (!KAFKA_BROKERS) throw new Error('Set KAFKA_BROKERS to run a config of your own.');
  const config = parseConnectorConfig(await readFile(file, 'utf8'), overrides);
  return new Pipeline({ brokers: KAFKA_BROKERS.split(/[\s,]+/), ...config });
}

async function fromSample(): Promise<Pipeline> {
  const { connection, topic, groupId } = await sampleTopic({ values: sampleEvents(12) });
  const text = await readFile(new URL('connector/shop.json', import.meta.url), 'utf8');
  const config = parseConnectorConfig(text.replaceAll('events', topic), overrides);
  const sink = NSDB_HOST ? config.sink : printing(config.mapping);
  return new Pipeline({ ...connection, ...config, groupId, sink });
}

function printing(mapping: BitMapping): Sink {
  return {
    async write(segment) {
      for (const { value, timestamp } of segment.records()) {
        for (const bit of mapping.bits(segment.topic, value, timestamp)) console.log(bit);
      }
    },
  };
}

const pipeline = await (positionals[0] ? fromFile(positionals[0]) : fromSample());
const stop = new AbortController();
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stop.abort());
await pipeline.run({ signal: stop.signal, until: values.serve ? undefined : 'caught-up' });
console.log(`Mapped ${pipeline.stats().records} records.`);
