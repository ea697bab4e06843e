// Each interface beside its rival, on inputs that nothing was tuned to.
import { uniqueName, withAdmin } from '../../../tools/servers/index.js';
import { distantCluster, localCluster, tlsCluster } from '../../fixtures/clusters.js';
import { eventTopic, type Workload } from '../../fixtures/event-topic.js';
import { defineJob, defineSuite, type Job, type ModuleContender } from '../../harness/suite.js';
import type { ArchiveInput } from '../archive/input.js';
import { contenders as archivers, discarding } from '../archive/suite.js';
import { consumeJob, produceJob, times } from '../client/suite.js';
import { historyJob } from '../query/suite.js';
import { recordedJob } from '../time-series/suite.js';

const targets = times(2);
const millrace = new URL('./millrace.ts', import.meta.url);
const kafkajs = new URL('./kafkajs.ts', import.meta.url);

const SHORT: Workload = { records: 200_000 };
const PLAIN: Workload = { records: 400_000 };
const LONG: Workload = { records: 1_000_000 };
const TINY: Workload = { records: 1_000_000, bytes: 50 };
const HUGE: Workload = { records: 4000, bytes: 100_000 };
const ONE_PARTITION: Workload = { ...LONG, partitions: 1 };
const WIDE: Workload = { ...LONG, partitions: 500 };
const UNBATCHED: Workload = { records: 200_000, batchRecords: 1 };
const NESTED: Workload = { ...PLAIN, shape: 'nested' };
const UNICODE: Workload = { ...PLAIN, shape: 'unicode' };
const HEADERS: Workload = { records: 50_000, headers: 20 };
const TLS: Workload = { ...PLAIN, cluster: tlsCluster };
const DISTANT: Workload = { ...LONG, cluster: distantCluster(20) };

/** The contenders in this folder. */
function pair(name: string, rival = 'kafkajs + AWS SDK'): ModuleContender[] {
  return [
    { name: 'Millrace', ours: true, module: millrace, export: name },
    { name: rival, module: kafkajs, export: name },
  ];
}

/** A job of another suite, without the rivals that take minutes or are never the best. */
function borrowed(job: Job): Job {
  const contenders = job.contenders.filter(({ name }) => !/crab|Streams/.test(name));
  return { ...job, targets, contenders };
}

const archive = (name: string, workload: Workload, contenders = archivers('lines')): Job =>
  discarding(workload, { name: `Archive ${name}`, targets, contenders });

const consume = (name: string, workload: Workload, how = 'byMessage'): Job =>
  borrowed(consumeJob(`Consume ${name}`, how, workload, targets));

const produce = (name: string, workload: Workload, how = 'inBatches'): Job =>
  borrowed(produceJob(`Produce ${name}`, how, workload, targets));

const unitTests = defineJob({
  name: 'Unit tests on MemoryTransport',
  targets,
  setup({ scale, defer }) {
    const prefix = uniqueName();
    defer(() =>
      withAdmin(async (admin) => {
        const topics = (await admin.listTopics()).filter((topic) => topic.startsWith(prefix));
        await admin.deleteTopics({ topics, timeout: 30_000 });
      }),
    );
    return { ...localCluster().connection, prefix, tests: Math.ceil(20 * scale) };
  },
  contenders: pair('unitTest', 'kafkajs + a running broker'),
});

function tenTimes(records: number): Job {
  const job = discarding(
    { records: records * 10 },
    {
      name: 'Archive ten times the input',
      // At most eleven times as long. Two runs of one program differ by a tenth in memory.
      targets: [...times(0.91), { metric: 'peakRssMb', ratio: 0.9 }],
      check(outputs, { source }) {
        const lineBytes = source.valueBytes / source.records + 1;
        for (const { contender, records, output } of outputs) {
          const isWhole = (output as { source: number }).source === records * lineBytes;
          if (!isWhole) throw new Error(`${contender} did not store each record once.`);
        }
      },
      contenders: [
        { name: 'Millrace, ten times', ours: true, module: millrace, export: 'tenTimes' },
        { name: 'Millrace, once', module: millrace, export: 'once' },
      ],
    },
  );
  return {
    ...job,
    setup: async (context) => ({
      ...((await job.setup(context)) as ArchiveInput),
      tenth: await eventTopic({ records: records * context.scale }),
    }),
  };
}

export default defineSuite({
  servers: ['kafka', 's3'],
  jobs: [
    archive('50 B records', TINY),
    archive('100 KB records', HUGE),
    archive('1 partition', ONE_PARTITION),
    archive('500 partitions', WIDE),
    archive('500 partitions of 82 KB each', { ...WIDE, ...SHORT }),
    archive('envelopes with 20 headers', HEADERS, archivers('envelope')),
    archive('by a nested field', NESTED, pair('byNestedField')),
    archive('from a broker 20 ms away', DISTANT),
    archive('with a custom partitioner', { ...NESTED, ...SHORT }, pair('ownPartitioner')),
    archive('with a custom encoder', SHORT, pair('ownEncoder')),
    archive('with a transform', SHORT, pair('transform')),
    {
      ...historyJob('Pipeline with a custom sink', 'group', PLAIN),
      targets,
      contenders: pair('ownSink', 'kafkajs + JSON.parse'),
    },

    consume('100 KB records', HUGE),
    consume('500 partitions', { ...WIDE, ...SHORT }),
    consume('batches of one record', UNBATCHED),
    consume('20 headers', HEADERS),
    consume('over TLS', TLS),
    ...(['gzip', 'snappy', 'lz4', 'zstd'] as const).map((codec) =>
      consume(codec, { ...PLAIN, codec }),
    ),

    produce('50 B records', { ...TINY, records: 200_000 }),
    produce('100 KB records', { ...HUGE, records: 1000, batchRecords: 10 }),
    produce('to 500 partitions', { ...WIDE, records: 30_000 }),
    produce('20 headers', { ...HEADERS, records: 30_000 }),
    produce('lz4 over TLS', { ...TLS, records: 100_000, codec: 'lz4' }),
    produce('one record, and wait for it', { ...UNBATCHED, records: 2000 }),
    produce('to a broker 20 ms away', { ...DISTANT, records: 10_000 }, 'oneByOne'),

    borrowed(historyJob('Query nested JSON', 'nested', NESTED)),
    borrowed(historyJob('Query non-ASCII JSON', 'group', UNICODE)),
    borrowed(historyJob('Query 100 KB records', 'group', HUGE)),
    borrowed(historyJob('Query 500 partitions', 'group', { ...WIDE, ...SHORT })),
    borrowed(recordedJob('Line protocol of nested JSON', 'nestedFields', { ...NESTED, ...SHORT })),
    borrowed(recordedJob('Line protocol of non-ASCII JSON', 'allFields', { ...UNICODE, ...SHORT })),

    unitTests,
    tenTimes(LONG.records),
  ],
});
