import { createBucket, deleteBucket } from '../../../tools/servers/aws.js';
import {
  createTopic,
  deleteTopic,
  programs,
  requireServer,
  uniqueName,
} from '../../../tools/servers/index.js';
import { startDiscardingS3 } from '../../fixtures/discarding-s3.js';
import { localCluster } from '../../fixtures/clusters.js';
import { eventTopic, type Workload } from '../../fixtures/event-topic.js';
import {
  defineJob,
  defineSuite,
  type Job,
  type JobContext,
  type ModuleContender,
} from '../../harness/suite.js';
import type { ArchiveInput, RestoreInput } from './input.js';
import { envelope } from './millrace.js';
import { bytesByFolder, lineSumsByFolder, parquetRowSum, topicDigest } from './outputs.js';

const LARGE = { records: 2_000_000 };
const MEDIUM = { records: 1_000_000 };
const SMALL = { records: 400_000 };
const WARM_UP = 40_000;

export function contenders(
  name: string,
  rivalFile = './kafkajs.ts',
  rival = 'kafkajs + AWS SDK',
): ModuleContender[] {
  return [
    {
      name: 'Millrace',
      ours: true,
      module: new URL('./millrace.ts', import.meta.url),
      export: name,
    },
    { name: rival, module: new URL(rivalFile, import.meta.url), export: name },
  ];
}

async function topics(
  { cluster = localCluster, ...options }: Workload,
  context: JobContext,
): Promise<ArchiveInput> {
  const { endpoint, region, credentials } = requireServer('s3');
  const kafka = await cluster(context);
  const source = await eventTopic({ ...options, records: options.records * context.scale }, kafka);
  const warmUp = await eventTopic(
    { ...options, records: Math.min(WARM_UP, options.records / 10) },
    kafka,
  );
  return { endpoint, region, credentials, source, warmUp, bucket: '', groupId: '' };
}

async function withBucket(input: ArchiveInput, { defer }: JobContext): Promise<ArchiveInput> {
  const bucket = await createBucket();
  defer(() => deleteBucket(bucket));
  return { ...input, bucket, groupId: uniqueName() };
}

type ArchiveJob = Omit<Job<ArchiveInput>, 'setup'>;

export function discarding(workload: Workload, job: ArchiveJob): Job {
  return defineJob<ArchiveInput>({
    async setup(context) {
      const { endpoint, stop } = await startDiscardingS3();
      context.defer(stop);
      return { ...(await topics(workload, context)), endpoint };
    },
    beforeTurn: (input) => ({ ...input, bucket: uniqueName(), groupId: uniqueName() }),
    readOutput: bytesByFolder,
    ...job,
  });
}

function stored(job: ArchiveJob): Job {
  const setup = (context: JobContext): Promise<ArchiveInput> => topics(SMALL, context);
  return defineJob<ArchiveInput>({
    setup,
    beforeTurn: withBucket,
    readOutput: lineSumsByFolder,
    ...job,
  });
}

const cpuTarget = process.version.startsWith('v20.') ? 3.5 : 2.5;
const needsPython = programs.python ? undefined : 'its output is checked with Python';

export default defineSuite({
  servers: ['kafka', 's3'],
  jobs: [
    discarding(LARGE, {
      name: 'Archive lines, to an endpoint that discards',
      targets: [
        { metric: 'cpu', ratio: cpuTarget },
        { metric: 'wall', ratio: Math.min(cpuTarget, 3) },
      ],
      contenders: contenders('lines'),
    }),
    discarding(LARGE, {
      name: 'Archive by JSON date, to an endpoint that discards',
      targets: [{ metric: 'cpu', ratio: cpuTarget }],
      contenders: contenders('byDate'),
    }),
    stored({ name: 'Archive lines, to SeaweedFS', contenders: contenders('lines') }),
    stored({ name: 'Archive by JSON date, to SeaweedFS', contenders: contenders('byDate') }),
    discarding(SMALL, {
      name: 'Archive envelopes, to an endpoint that discards',
      targets: [{ metric: 'cpu', ratio: 3 }],
      contenders: contenders('envelope'),
    }),
    stored({
      name: 'Archive Parquet, to SeaweedFS',
      targets: [{ metric: 'cpu', ratio: 2 }],
      readOutput: parquetRowSum,
      contenders: contenders('parquet').map((contender) => ({ ...contender, skip: needsPython })),
    }),
    discarding(MEDIUM, {
      name: 'Archive gzip lines, against zlib alone',
      targets: [{ metric: 'cpu', ratio: 0.8 }],
      readOutput: async (input, report) => report.output ?? (await bytesByFolder(input)).source,
      check(outputs) {
        const sizes = outputs.map(({ output }) => Number(output));
        if (Math.max(...sizes) < Math.min(...sizes) * 1.01) return;
        throw new Error(`The compressed sizes differ: ${sizes.join(', ')}.`);
      },
      contenders: contenders('gzip', './zlib.ts', 'zlib alone'),
    }),
    defineJob<ArchiveInput, RestoreInput>({
      name: 'Restore envelopes, from SeaweedFS',
      targets: [{ metric: 'cpu', ratio: 3 }],
      async setup(context) {
        const input = await withBucket(await topics(SMALL, context), context);
        await envelope(input, async (work) => work());
        return input;
      },
      async beforeTurn(input, { defer }) {
        const { partitions } = input.source;
        const targets = {
          warmUp: await createTopic({ partitions }),
          source: await createTopic({ partitions }),
        };
        for (const topic of Object.values(targets)) defer(() => deleteTopic(topic));
        return { ...input, targets };
      },
      readOutput: ({ targets, source }) => topicDigest(targets.source, source.partitions),
      contenders: contenders('restore', './kafkajs-restore.ts'),
    }),
  ],
});
