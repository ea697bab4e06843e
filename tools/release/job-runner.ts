import { strictEqual } from 'node:assert';
import { CreateQueueCommand, DeleteQueueCommand } from '@aws-sdk/client-sqs';
import { createBucket, deleteBucket, sqsClient } from '../servers/aws.js';
import { run } from '../servers/programs.js';
import { uniqueName } from '../servers/running.js';
import { reuseOrStartServers } from '../servers/start-servers.js';
import { createTopic, deleteTopic } from '../servers/topics.js';
import type { Settings } from './user/job.js';

const RECORDS = 100;
const NSDB_SERVER = '../../packages/nsdb/test/support/nsdb-server.js';

interface NsdbServer {
  port: number;
  bits: { db: string }[];
  stop(): void;
}

export interface JobRunner {
  /** Runs a form of user/job.ts, which must finish its work and then exit by itself. */
  run(node: string, args: string[], cwd: string, settings?: Partial<Settings>): Promise<void>;
  close(): Promise<void>;
}

/** Gives each run a topic and a queue of its own, on the real servers that this machine has. */
export async function startJobRunner(): Promise<JobRunner> {
  const { servers, failures, stop } = await reuseOrStartServers(['kafka', 's3', 'sqs']);
  for (const [name, reason] of Object.entries(failures)) {
    if (process.env.CI !== 'true') {
      console.warn(`The job runs without ${name}: ${reason}`);
    } else {
      await stop();
      throw new Error(`With CI=true the job needs ${name}: ${reason}`);
    }
  }
  const nsdb: NsdbServer = await new (await import(NSDB_SERVER)).NsdbServer().start();
  const queues = servers.sqs && sqsClient();
  const s3 = servers.s3 && { ...servers.s3, bucket: await createBucket() };
  const kafka: Settings['kafka'] = servers.kafka && {
    brokers: servers.kafka.listeners.sasl,
    sasl: {
      mechanism: 'scram-sha-256',
      username: servers.kafka.username,
      password: servers.kafka.password,
    },
  };
  let firstDigest: string | undefined;

  return {
    async run(node, args, cwd, extra) {
      const name = uniqueName('install').replace('-', '_');
      const settings = { name, kafka, s3, sqs: servers.sqs, nsdbPort: nsdb.port, ...extra };
      if (kafka) await createTopic({ name });
      const queue = await queues?.send(new CreateQueueCommand({ QueueName: name }));
      try {
        // A package manager's NODE_PATH would supply what the project lacks.
        const env = { JOB_SETTINGS: JSON.stringify(settings), NODE_PATH: '' };
        const output = String(await run(node, args, { cwd, env, timeoutMs: 300_000 }));
        const digest = /^parquet (\w+)$/m.exec(output)?.[1];
        if (!digest) throw new Error(`The job ended early:\n${output}`);
        strictEqual(digest, (firstDigest ??= digest), 'It wrote other Parquet than the first run.');
        strictEqual(nsdb.bits.filter(({ db }) => db === name).length, RECORDS);
      } finally {
        if (kafka) await deleteTopic(name);
        await queues?.send(new DeleteQueueCommand({ QueueUrl: queue?.QueueUrl }));
      }
    },
    async close() {
      nsdb.stop();
      queues?.destroy();
      try {
        if (s3) await deleteBucket(s3.bucket);
      } finally {
        await stop();
      }
    },
  };
}
