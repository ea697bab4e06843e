import { requireServer, uniqueName } from '../../../tools/servers/index.js';
import { LOOPBACK } from '../../../tools/servers/ports.js';
import {
  eventTopic,
  workloadTopic,
  type EventTopic,
  type Workload,
} from '../../fixtures/event-topic.js';
import { startHelperServer } from '../../fixtures/helper-server.js';
import { defineJob, defineSuite, type Job } from '../../harness/suite.js';
import { MEASUREMENT, type Input } from './input.js';

const RECORDS = 1_000_000;
const targets = [{ metric: 'cpu', ratio: 3 }];

type Fields = 'namedFields' | 'allFields' | 'nestedFields';

function contenders(name: Fields): Job['contenders'] {
  return [
    {
      name: 'Millrace',
      ours: true,
      module: new URL('./millrace.ts', import.meta.url),
      export: name,
    },
    {
      name: 'kafkajs + influxdb-client',
      module: new URL('./kafkajs.ts', import.meta.url),
      export: name,
    },
  ];
}

export function recordedJob(
  name: string,
  fields: Fields,
  workload: Workload = { records: RECORDS },
): Job {
  return defineJob({
    name,
    targets,
    async setup(context) {
      const server = await startHelperServer(
        new URL('./recording-influx-main.ts', import.meta.url),
      );
      context.defer(server.stop);
      const topic = await workloadTopic(workload, context);
      return { ...topic, url: `http://${LOOPBACK}:${server.port}`, db: 'bench' };
    },
    beforeTurn: (input): Input => ({ ...input, groupId: uniqueName() }),
    readOutput: async ({ url }) => (await fetch(url)).json(),
    contenders: contenders(fields),
  });
}

async function query({ url, db }: Input, q: string): Promise<unknown> {
  const response = await fetch(`${url}/query`, {
    method: 'POST',
    body: new URLSearchParams({ db, q }),
  });
  const { results } = (await response.json()) as { results: { error?: string }[] };
  if (results[0]?.error) throw new Error(results[0].error);
  return results;
}

export default defineSuite({
  servers: ['kafka', 'influx'],
  jobs: [
    recordedJob('Line protocol of five fields, to an endpoint that only records', 'namedFields'),
    recordedJob('Line protocol of SELECT *, to an endpoint that only records', 'allFields'),
    defineJob<EventTopic, Input>({
      name: 'Line protocol of five fields, to InfluxDB',
      targets,
      setup: ({ scale }) => eventTopic({ records: RECORDS * scale }),
      async beforeTurn(topic, { defer }) {
        const { url } = requireServer('influx');
        const input = { ...topic, url, db: uniqueName(), groupId: uniqueName() };
        await query(input, `CREATE DATABASE "${input.db}"`);
        defer(() => query(input, `DROP DATABASE "${input.db}"`));
        return input;
      },
      readOutput: (input) =>
        query(
          input,
          `SELECT count(value), sum(quantity) FROM ${MEASUREMENT} GROUP BY type, country`,
        ),
      contenders: contenders('namedFields'),
    }),
  ],
});
