import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Pipeline, PscConsumer, PscProducer, type FlushPolicy } from '@millrace/core';
import {
  ArchiveTransport,
  byJsonDate,
  byOffset,
  envelope,
  MemoryStore,
  ObjectStorageSink,
  restore,
  S3Store,
  verifyArchive,
  zstd,
  type ObjectStorageSinkOptions,
  type ObjectStore,
} from '@millrace/cos';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  programs,
  requireServer,
  runJava,
  runKcat,
  runPython,
  servers,
  spawnWorker,
  uniqueName,
  withAdmin,
} from '../../../tools/servers/index.js';
import { anyRecord } from './records.js';
import { realBucket, realTopic } from './servers.js';
import { dataKeysOf, readAll } from './support.js';

const events = Array.from({ length: 300 }, (_, id) =>
  JSON.stringify({
    id,
    timestamp: `2026-03-0${(id % 3) + 1}T12:00:00Z`,
    note: 'é☃'.repeat(id % 11),
  }),
);
const asLines = (values: string[]) => values.map((value) => `${value}\n`).join('');
const consume = (topic: string, ...more: string[]) =>
  runKcat(['-C', '-e', '-q', '-X', 'fetch.wait.max.ms=10', '-t', topic, ...more]);

async function archive(
  topic: string,
  layout: Partial<ObjectStorageSinkOptions>,
  flush: FlushPolicy,
) {
  const store = new S3Store(await realBucket());
  const sink = new ObjectStorageSink({ store, ...layout });
  const { brokers } = requireServer('kafka');
  await new Pipeline({ brokers, topics: [topic], groupId: uniqueName(), sink, flush }).run({
    until: 'caught-up',
  });
  expect(await verifyArchive({ store })).toMatchObject({ ok: true });
  return store;
}

async function archivedLines(topic: string) {
  const store = await archive(topic, {}, { bytes: 9000 });
  return readAll(store, await dataKeysOf(store));
}

async function scratchDirectory() {
  const directory = await mkdtemp(join(tmpdir(), 'millrace-real-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  return directory;
}

async function download(store: ObjectStore) {
  const directory = await scratchDirectory();
  for await (const key of store.list('')) {
    await mkdir(dirname(join(directory, key)), { recursive: true });
    await writeFile(join(directory, key), await readAll(store, [key]));
  }
  return directory;
}

describe.skipIf(!servers.kafka || !servers.s3 || !programs.kcat)(
  'with Kafka and S3',
  { timeout: 120_000 },
  () => {
    test("kcat's records in each codec are archived byte for byte", async () => {
      const topic = await realTopic({ partitions: 1 });
      const input = Buffer.concat([Buffer.from(asLines(events)), Buffer.from([0, 0xff, 0xfe, 10])]);
      for (const codec of ['none', 'gzip', 'snappy', 'lz4', 'zstd']) {
        await runKcat(['-P', '-t', topic, '-z', codec], { input });
      }
      expect((await archivedLines(topic)).equals(Buffer.concat(Array(5).fill(input)))).toBe(true);
    });

    test.each(['none', 'lz4'])(
      'a backlog (%s) stays intact while its buffers are used again',
      async (codec) => {
        const topic = await realTopic({ partitions: 3 });
        const values = Array.from({ length: 300_000 }, (_, i) =>
          `${i} ${Math.sin(i)}`.padEnd(100 + (i % 50), '.'),
        );
        await runKcat(['-P', '-t', topic, '-z', codec], { input: asLines(values) });
        const store = new MemoryStore();
        const sink = new ObjectStorageSink({ store });
        expect(sink.keepsNoRecords).toBe(true);
        const { brokers } = requireServer('kafka');
        const limits = { flush: { bytes: 700_000 }, maxBufferedBytes: 16 * 1024 * 1024 };
        await new Pipeline({
          brokers,
          topics: [topic],
          groupId: uniqueName(),
          sink,
          ...limits,
        }).run({ until: 'caught-up' });
        const stored = String(await readAll(store, await dataKeysOf(store)))
          .trimEnd()
          .split('\n');
        expect(stored.sort().join() === values.sort().join()).toBe(true);
      },
    );

    test.skipIf(!programs.java)("Java's are too, without its aborted transactions", async () => {
      const topic = await realTopic({ partitions: 1 });
      const file = join(await scratchDirectory(), 'events');
      await writeFile(file, asLines(events));
      await runJava(join(import.meta.dirname, 'Produce.java'), [
        requireServer('kafka').brokers.join(),
        topic,
        file,
      ]);
      expect(String(await consume(topic, '-X', 'isolation.level=read_uncommitted'))).toContain(
        'aborted',
      );
      expect(String(await archivedLines(topic))).toBe(asLines(events).repeat(5));
    });

    test('and so is what compaction has left', async () => {
      const configs = {
        'cleanup.policy': 'compact',
        'segment.ms': 100,
        'min.cleanable.dirty.ratio': 0,
      };
      const topic = await realTopic({ partitions: 1, configs });
      const produce = (input: string) =>
        runKcat(['-P', '-t', topic, '-K', '|', '-z', 'lz4'], { input });
      await produce(asLines(events.map((event, id) => `${id % 3 ? 'repeated' : id}|${event}`)));
      await vi.waitFor(
        async () => {
          await produce(`${uniqueName()}|{}\n`);
          expect(String(await consume(topic))).not.toContain(events[1]);
        },
        { timeout: 60_000, interval: 300 },
      );
      const archived = String(await archivedLines(topic));
      expect(archived).toBe(String(await consume(topic)));
      expect(archived).toContain(asLines(events.filter((_, id) => id % 3 === 0 || id === 299)));
    });

    test.skipIf(!programs.python)('DuckDB counts the records of each date', async () => {
      const topic = await realTopic({ partitions: 3 });
      const input = asLines([...events, ...events.slice(0, 2), '{"id":1}', '{broken']);
      await runKcat(['-P', '-t', topic, '-X', 'sticky.partitioning.linger.ms=0'], { input });
      const table = await download(
        await archive(topic, { partitioner: byJsonDate('timestamp') }, { bytes: 2000 }),
      );
      const query = `select dt::text, count(*) from read_json('{sys.argv[1]}/**/*.jsonl', hive_partitioning = true) group by 1`;
      const counts = await runPython(
        `import duckdb, json, sys; print(json.dumps(dict(duckdb.sql(f"${query}").fetchall())))`,
        [table],
      );
      expect(JSON.parse(counts)).toEqual({
        '2026-03-01': 101,
        '2026-03-02': 101,
        '2026-03-03': 100,
        '1970-01-01': 1,
      });
    });

    test('random binary records are restored as kcat reads them, across a kill -9', async () => {
      const { brokers } = requireServer('kafka');
      const [topic, copy] = [
        await realTopic({ partitions: 3 }),
        await realTopic({ partitions: 3 }),
      ];
      const producer = new PscProducer({ brokers });
      const records = fc.sample(anyRecord, { seed: 8, numRuns: 1500 });
      await producer.sendBatch(
        records.map((record, i) => ({ ...record, topic, partition: i % 3 })),
      );
      await producer.close();
      const store = await archive(
        topic,
        { encoder: zstd(envelope()), partitioner: byOffset({ span: 70 }) },
        { bytes: 20_000 },
      );

      const worker = spawnWorker(new URL('./restore-worker.ts', import.meta.url), {
        args: [store.bucket, topic, copy],
      });
      await worker.waitForOutput(/half done/).finally(() => worker.kill());
      expect(await restore({ store, topic, to: { brokers, topic: copy } })).toMatchObject({
        records: 1000,
      });

      for (const partition of ['0', '1', '2']) {
        const read = async (name: string) =>
          (await consume(name, '-p', partition, '-f', '<%T|%K|%k|%S|%s|%h>')).toString('latin1');
        const original = await read(topic);
        expect(original.length).toBeGreaterThan(20_000);
        await vi.waitFor(async () => expect((await read(copy)) === original).toBe(true), {
          timeout: 20_000,
        });
      }
    });

    test('a consumer reads what retention deleted and goes on into Kafka', async () => {
      const { brokers } = requireServer('kafka');
      const topic = await realTopic({ partitions: 1 });
      const produce = (values: string[]) =>
        runKcat(['-P', '-t', topic], { input: asLines(values) });
      await produce(events.slice(0, 200));
      const store = await archive(
        topic,
        { encoder: envelope(), partitioner: byJsonDate('timestamp') },
        { bytes: 4000 },
      );
      await produce(events.slice(200, 250));
      await withAdmin(async (admin) => {
        // kafkajs deletes only from a topic that it has already looked up.
        await admin.fetchTopicOffsets(topic);
        await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '150' }] });
      });

      const transport = new ArchiveTransport({ store, live: { brokers } });
      const consumer = new PscConsumer({ transport, groupId: uniqueName() });
      onTestFinished(() => consumer.close().finally(() => transport.close()));
      await consumer.subscribe([topic]);
      const seen = [];
      for await (const { offset, value } of consumer) {
        if (seen.push([offset, String(value)]) === 250) await produce(events.slice(250));
        if (seen.length === events.length) break;
      }
      expect(seen).toEqual([...events.entries()]);
    });
  },
);
