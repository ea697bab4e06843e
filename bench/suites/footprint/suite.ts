// What a pipeline takes from its host process. There is no rival here, only limits.
import { uniqueName } from '../../../tools/servers/running.js';
import { receivedObjects, startDiscardingS3 } from '../../fixtures/discarding-s3.js';
import { eventTopic } from '../../fixtures/event-topic.js';
import { defineJob, defineSuite, type Job } from '../../harness/suite.js';
import type { Input } from './millrace.js';

const MIB = 1024 * 1024;

function job(name: string, contender: string, segmentBytes: number, seconds = 0): Job {
  return defineJob({
    name,
    async setup({ scale, defer }) {
      const s3 = await startDiscardingS3();
      defer(s3.stop);
      const topic = await eventTopic({ records: 10_000_000 * scale, partitions: 200 });
      return {
        ...topic,
        endpoint: s3.endpoint,
        segmentBytes,
        seconds: seconds * Math.min(scale, 1),
      };
    },
    beforeTurn: (input): Input => ({ ...input, name: uniqueName() }),
    async readOutput({ endpoint, name }) {
      const objects = await receivedObjects(endpoint, name);
      return objects.reduce((sum, { key, bytes }) => sum + (key.startsWith('_') ? 0 : bytes), 0);
    },
    check(outputs, { valueBytes, records }) {
      const expected = contender === 'idle' ? 0 : valueBytes + records;
      const wrong = outputs.find(({ output }) => output !== expected);
      if (wrong) throw new Error(`${String(wrong.output)} bytes were stored, not ${expected}.`);
    },
    contenders: [
      {
        name: 'Millrace',
        ours: true,
        module: new URL('./millrace.ts', import.meta.url),
        export: contender,
      },
    ],
  });
}

export default defineSuite({
  jobs: [
    job('A 2 GB backlog in 200 partitions, 4 MiB segments', 'backlog', 4 * MIB),
    job('A 2 GB backlog in 200 partitions, 16 MiB segments', 'backlog', 16 * MIB),
    job('The store is down for a minute', 'outage', 4 * MIB, 60),
    job('Idle on 200 partitions', 'idle', 4 * MIB, 60),
  ],
});
