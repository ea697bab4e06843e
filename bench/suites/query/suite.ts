import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import {
  createTopic,
  deleteTopic,
  KAFKA_VERSION,
  mavenClasspath,
  requireServer,
} from '../../../tools/servers/index.js';
import { eventTopic, workloadTopic, type Workload } from '../../fixtures/event-topic.js';
import { eventFactory } from '../../fixtures/events.js';
import { startHelperServer } from '../../fixtures/helper-server.js';
import { bundle } from '../../harness/bundle.js';
import { defineJob, defineSuite, type Job, type JobContext } from '../../harness/suite.js';
import type { DeliveryInput, HistoryInput, LiveInput, TopTenInput } from './input.js';

const HISTORY_RECORDS = 2_000_000;
const LIVE_RECORDS = 1_000_000;
const STREAMS = 'Kafka Streams + Jackson';
const KAFKAJS = 'kafkajs + JSON.parse';

const here = (file: string): URL => new URL(file, import.meta.url);
const module = here('./millrace.ts');

async function scratchFolder({ defer }: JobContext): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'millrace-query-'));
  defer(() => rm(folder, { recursive: true }));
  return folder;
}

async function compileWorker(context: JobContext): Promise<string> {
  return bundle(here('../../../packages/query/src/query-worker.ts'), await scratchFolder(context));
}

async function emptyTopic({ defer }: JobContext): Promise<{ brokers: string[]; topic: string }> {
  const topic = await createTopic({ partitions: 4 });
  defer(() => deleteTopic(topic));
  return { brokers: requireServer('kafka').brokers, topic };
}

export function historyJob(
  name: string,
  question: HistoryInput['question'],
  workload: Workload = { records: HISTORY_RECORDS },
): Job {
  return defineJob<HistoryInput>({
    name,
    targets: [
      { metric: 'cpu', ratio: 3, against: STREAMS },
      { metric: 'wall', ratio: 2, against: STREAMS },
      { metric: 'cpu', ratio: 4, against: KAFKAJS },
    ],
    setup: async (context) => ({
      ...(await workloadTopic(workload, context)),
      question,
      workerFile: await compileWorker(context),
    }),
    contenders: [
      { name: 'Millrace', ours: true, module, export: 'history' },
      { name: KAFKAJS, module: here('./kafkajs.ts'), export: 'history' },
      {
        name: STREAMS,
        command: async ({ brokers, topic, records }) => [
          'java',
          '-XX:+UseParallelGC',
          '-Xms1g',
          '-cp',
          await mavenClasspath([
            `org.apache.kafka:kafka-streams:${KAFKA_VERSION}`,
            'org.slf4j:slf4j-nop:1.7.36',
          ]),
          fileURLToPath(here('./StreamsQuery.java')),
          ...[brokers.join(), topic, String(records), question],
        ],
      },
    ],
  });
}

const liveQueries = defineJob<{ file: string; records: number }, LiveInput>({
  name: '100 different live queries, against one',
  targets: [{ metric: 'cpu', ratio: 0.1 }],
  async setup(context) {
    const file = join(await scratchFolder(context), 'events.jsonl');
    const thousands = Math.ceil((LIVE_RECORDS * context.scale) / 1000);
    const eventAt = eventFactory();
    for (let i = 0; i < thousands; i++) {
      await appendFile(
        file,
        Array.from({ length: 1000 }, (_, j) => `${eventAt(i * 1000 + j)}\n`).join(''),
      );
    }
    return { file, records: thousands * 1000 };
  },
  async beforeTurn({ file, records }, context) {
    const { brokers, topic } = await emptyTopic(context);
    return {
      brokers,
      topic,
      records,
      writer: ['kcat', '-P', '-b', brokers.join(), '-t', topic, '-l', file],
    };
  },
  contenders: [
    { name: 'Millrace, 100 queries', ours: true, module, export: 'hundredLiveQueries' },
    { name: 'Millrace, one query', module, export: 'oneLiveQuery' },
  ],
});

const delivery = defineJob<{ server: string; records: number }, DeliveryInput>({
  name: 'From producer to 1,000 sockets (target: 50 ms at p99)',
  setup: async (context) => ({
    server: await bundle(here('./server-main.ts'), await scratchFolder(context)),
    records: Math.ceil(100 * context.scale),
  }),
  async beforeTurn({ server, records }, context) {
    const { brokers, topic } = await emptyTopic(context);
    const { port, stop } = await startHelperServer(pathToFileURL(server), [brokers.join(), topic]);
    context.defer(stop);
    return { brokers, topic, records, sockets: 1000, serverUrl: `http://127.0.0.1:${port}` };
  },
  contenders: [{ name: 'Millrace', ours: true, module: here('./delivery.ts'), export: 'delivery' }],
});

const ONCE = 'Millrace, once';
const nodeOptions = ['--expose-gc'];
const topTen = defineJob<TopTenInput>({
  name: 'Top ten, at ten times the data',
  // Two heaps of one program differ by a few per cent.
  targets: [
    { metric: 'retainedKiB', ratio: 0.95, against: ONCE },
    { metric: 'peakRssMB', ratio: 0.95, against: ONCE },
  ],
  setup: async (context) => ({
    small: await eventTopic({ records: (HISTORY_RECORDS / 10) * context.scale }),
    large: await eventTopic({ records: HISTORY_RECORDS * context.scale }),
    workerFile: await compileWorker(context),
  }),
  check(outputs) {
    const wrong = outputs.find(({ output }) => String(output) !== '1,2,3,4,5,6,7,8,9,10');
    if (wrong) throw new Error(`${wrong.contender} did not find the newest ten.`);
  },
  contenders: [
    { name: 'Millrace, ten times', ours: true, module, export: 'topTenOfLarge', nodeOptions },
    { name: ONCE, module, export: 'topTenOfSmall', nodeOptions },
    // Peak RSS rises while read buffers fill and V8 enlarges its young heap. These show how far.
    {
      name: 'Millrace, ten times, replayed 5 times',
      module,
      export: 'topTenOfLargeFiveTimes',
      nodeOptions,
    },
    {
      name: 'Millrace, ten times, replayed 10 times',
      module,
      export: 'topTenOfLargeTenTimes',
      nodeOptions,
    },
  ],
});

export default defineSuite({
  servers: ['kafka'],
  jobs: [
    historyJob('Filter over history', 'filter'),
    historyJob('Group over history', 'group'),
    liveQueries,
    delivery,
    topTen,
  ],
});
