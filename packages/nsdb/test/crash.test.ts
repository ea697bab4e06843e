import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { PscProducer } from '@millrace/core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  createTopic,
  deleteTopic,
  requireServer,
  servers,
  spawnWorker,
  uniqueName,
} from '../../../tools/servers/index.js';
import { influxDatabase } from './support/influx.js';
import { NsdbServer } from './support/nsdb-server.js';
import { range } from './support/write.js';

const RECORDS = 3000;

describe.skipIf(!servers.kafka)(
  'after kill -9 in the middle of a write',
  { timeout: 120_000 },
  () => {
    let topic;
    let worker;

    beforeAll(async () => {
      topic = await createTopic({ partitions: 2 });
      const producer = new PscProducer({ brokers: requireServer('kafka').brokers });
      await producer.sendBatch(
        range(RECORDS).map((id) => ({
          topic,
          partition: id % 2,
          value: JSON.stringify({ id, site: 'lab' }),
        })),
      );
      await producer.close();
    });
    afterAll(() => deleteTopic(topic));

    /** Starts workers until one ends by itself, and gives how many were killed. */
    async function runToEnd(settings) {
      const args = [
        JSON.stringify({
          brokers: requireServer('kafka').brokers,
          topic,
          groupId: uniqueName(),
          ...settings,
        }),
      ];
      onTestFinished(() => worker.kill());
      for (let kills = 0; ; kills++) {
        worker = spawnWorker(new URL('./support/crash-worker.ts', import.meta.url), { args });
        const exit = await worker.exited;
        if (exit === 'SIGKILL') continue;
        expect(exit, worker.output()).toBe(0);
        return kills;
      }
    }

    test('NSDb has every record, and only segments in flight twice', async () => {
      const server = await new NsdbServer().start();
      onTestFinished(() => server.stop());
      server.beforeInsert = () =>
        [700, 1900].includes(server.inserts) ? worker.kill() : undefined;

      expect(await runToEnd({ db: 'plant', port: server.port })).toBe(2);
      expect(new Set(server.bits.map(({ value }) => value))).toEqual(new Set(range(RECORDS)));
      expect(server.bits.length).toBeGreaterThan(RECORDS);
      expect(server.bits.length).toBeLessThan(RECORDS * 1.5);
    });

    test.skipIf(!servers.influx)('InfluxDB has one point for each record', async () => {
      const { url, db, query } = await influxDatabase();
      let requests = 0;
      // Kills the worker when InfluxDB has stored a request, before the worker hears of it.
      const proxy = createServer(async (request, response) => {
        const body = await buffer(request).catch(() => '');
        const { status } = await fetch(url + request.url, { method: 'POST', body });
        if (body.length > 0 && [4, 12].includes(++requests)) await worker.kill();
        response.writeHead(status).end();
      });
      await once(proxy.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => void proxy.close());

      expect(await runToEnd({ db, url: `http://127.0.0.1:${proxy.address().port}` })).toBe(2);
      const points = await query('SELECT value FROM readings');
      expect(points.map(({ value }) => value).sort((a, b) => a - b)).toEqual(range(RECORDS));
    });
  },
);
