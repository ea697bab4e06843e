import { randomUUID } from 'node:crypto';
import { MemoryTransport, Pipeline, PscConsumer, PscProducer, type Sink } from '@millrace/core';
import { byJsonField, hiveFolder } from '@millrace/cos';
import { peakRssBytes } from '../../harness/peak-rss.js';
import type { Contender } from '../../harness/suite.js';
import type { ArchiveInput } from '../archive/input.js';
import { archive, lines } from '../archive/millrace.js';
import type { HistoryInput } from '../query/input.js';
import { Totals } from '../query/totals.js';
import { unitTests } from './unit-tests.js';
import { countryOf, csvRow, withoutUser } from './user-code.js';

export const byNestedField = archive({
  partitioner: byJsonField('user.country', { name: 'country' }),
});

export const ownPartitioner = archive({
  partitioner: { folder: (batch, index) => hiveFolder('country', countryOf(batch.valueAt(index))) },
});

export const ownEncoder = archive({
  encoder: {
    extension: '.csv',
    contentType: 'text/csv',
    open() {
      const rows: string[] = [];
      return {
        write(batch) {
          for (const { value } of batch) rows.push(csvRow(value));
        },
        end: () => Buffer.from(rows.join('')),
      };
    },
  },
});

export const transform = archive({}, ({ value }) => ({ value: withoutUser(value) }));

export const ownSink: Contender<HistoryInput> = async ({ brokers, topic, question }, measure) => {
  async function run() {
    const totals = new Totals(question);
    const sink: Sink = {
      async write(segment) {
        for (const { value } of segment.records()) totals.add(value);
      },
    };
    const pipeline = new Pipeline({ brokers, topics: [topic], groupId: randomUUID(), sink });
    await pipeline.run({ until: 'caught-up' });
    return { records: pipeline.stats().records, output: totals.digest() };
  }
  await run();
  return measure(run);
};

export const unitTest = unitTests(async (topic, values) => {
  const transport = new MemoryTransport();
  transport.createTopic(topic);
  const producer = new PscProducer({ transport });
  await producer.sendBatch(values.map((value) => ({ topic, value })));
  const consumer = new PscConsumer({ transport, groupId: topic });
  await consumer.subscribe([topic]);
  const seen: string[] = [];
  for await (const { value } of consumer) {
    if (seen.push(String(value)) === values.length) break;
  }
  await Promise.all([producer.close(), consumer.close()]);
  return seen;
});

export interface GrowthInput extends ArchiveInput {
  tenth: ArchiveInput['source'];
}

function weighed(size: 'source' | 'tenth'): Contender<GrowthInput> {
  return async (input, measure) => {
    const { records } = await lines({ ...input, source: input[size] }, measure);
    return { records, metrics: { peakRssMb: (peakRssBytes(process.pid) ?? NaN) / 1e6 } };
  };
}

export const once = weighed('tenth');
export const tenTimes = weighed('source');
