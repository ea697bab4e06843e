import { expect, test } from 'vitest';
import { requireServer, servers, spawnWorker } from '../../../../tools/servers/index.js';
import { newTopic } from './support.js';

test.skipIf(!servers.kafka)(
  'after close, the process ends by itself and has printed no warning',
  async () => {
    const { topic } = await newTopic();
    const args = [requireServer('kafka').brokers[0], topic];
    const worker = spawnWorker(new URL('./close-worker.ts', import.meta.url), { args });
    expect([await worker.exited, worker.output()]).toEqual([0, 'closed']);
  },
);
