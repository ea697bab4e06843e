import {
  createTopic,
  deleteTopic,
  requireServer,
  withAdmin,
} from '../../../tools/servers/index.js';
import { eventTopic } from '../../fixtures/event-topic.js';
import { defineJob, defineSuite, type Target } from '../../harness/suite.js';
import { warmUpRecords, type Input } from './workloads.js';

const CLIENTS = [
  { name: 'Millrace', file: 'millrace', ours: true },
  { name: 'kafkajs', file: 'kafkajs' },
  { name: '@platformatic/kafka', file: 'platformatic', minNodeVersion: 24 },
  { name: 'kafka-crab-js (librdkafka)', file: 'crab', minNodeVersion: 24 },
];

function contenders(job: string) {
  return CLIENTS.map(({ file, ...client }) => ({
    ...client,
    module: new URL(`./${file}.ts`, import.meta.url),
    export: job,
  }));
}

function times(ratio: number): Target[] {
  return ['wall', 'cpu'].map((metric) => ({ metric, ratio }));
}

function consumeJob(name: string, job: string, thousands: number, targets: Target[]) {
  return defineJob({
    name,
    targets,
    setup: ({ scale }) => eventTopic({ records: thousands * 1000 * scale }),
    contenders: contenders(job),
  });
}

/** Its output is what the broker holds, so a client that drops or repeats a record fails the run. */
function produceJob(name: string, job: string, thousands: number, targets: Target[]) {
  return defineJob({
    name,
    targets,
    setup: ({ scale }) => Math.ceil(thousands * scale) * 1000,
    async beforeTurn(records, { defer }): Promise<Input> {
      const topic = await createTopic({ partitions: 4 });
      defer(() => deleteTopic(topic));
      return { brokers: requireServer('kafka').brokers, topic, records };
    },
    async readOutput({ topic }, { records }) {
      const ends = await withAdmin((admin) => admin.fetchTopicOffsets(topic));
      const stored = ends.reduce((sum, { high }) => sum + Number(high), 0) - warmUpRecords(records);
      if (stored !== records) throw new Error(`${stored} records were stored, not ${records}.`);
      return 'each record once';
    },
    // The counts may differ between clients, and `readOutput` has checked each.
    check: () => undefined,
    contenders: contenders(job),
  });
}

export default defineSuite({
  servers: ['kafka'],
  jobs: [
    consumeJob('Consume by batch', 'byBatch', 2000, times(5)),
    consumeJob('Consume by message', 'byMessage', 1000, times(3)),
    produceJob('Produce, 1,000 a call', 'inBatches', 800, times(3)),
    produceJob('Produce, one a call, 1,000 in flight', 'oneByOne', 20, times(10)),
    produceJob('Produce to consume at 1,000 a second', 'latency', 2, [
      { metric: 'p99Ms', ratio: 1 },
    ]),
  ],
});
