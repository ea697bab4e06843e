import { createTopic, deleteTopic, withAdmin } from '../../../tools/servers/index.js';
import { localCluster } from '../../fixtures/clusters.js';
import { workloadTopic, type Workload } from '../../fixtures/event-topic.js';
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

export function times(ratio: number): Target[] {
  return ['wall', 'cpu'].map((metric) => ({ metric, ratio }));
}

export function consumeJob(name: string, job: string, workload: Workload, targets: Target[]) {
  return defineJob({
    name,
    targets,
    setup: (context) => workloadTopic(workload, context),
    contenders: contenders(job),
  });
}

/** Its output is what the broker holds, so a client that drops or repeats a record fails the run. */
export function produceJob(name: string, job: string, workload: Workload, targets: Target[]) {
  const { cluster = localCluster, partitions = 4, ...options } = workload;
  return defineJob({
    name,
    targets,
    setup: cluster,
    async beforeTurn(
      { connection, directBrokers },
      { scale, defer },
    ): Promise<Input & { directBrokers: string[] }> {
      const topic = await createTopic({ partitions, brokers: directBrokers });
      defer(() => deleteTopic(topic, directBrokers));
      const records = Math.ceil((options.records * scale) / 1000) * 1000;
      return { ...options, ...connection, directBrokers, topic, records };
    },
    async readOutput({ topic, directBrokers }, { records }) {
      const ends = await withAdmin((admin) => admin.fetchTopicOffsets(topic), directBrokers);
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
    consumeJob('Consume by batch', 'byBatch', { records: 2_000_000 }, times(5)),
    consumeJob('Consume by message', 'byMessage', { records: 1_000_000 }, times(3)),
    produceJob('Produce, 1,000 a call', 'inBatches', { records: 800_000 }, times(3)),
    produceJob('Produce, one a call, 1,000 in flight', 'oneByOne', { records: 20_000 }, times(10)),
    produceJob('Produce to consume at 1,000 a second', 'latency', { records: 2000 }, [
      { metric: 'p99Ms', ratio: 1 },
    ]),
  ],
});
