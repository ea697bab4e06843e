// A user's program. It is copied into each project that installs Millrace, and touches every part
// that loads late: kafkajs, the codecs, Parquet, Avro, the AWS clients, gRPC, ws and the workers.
import { match, ok, rejects, strictEqual } from 'node:assert';
import { createHash } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { S3Client } from '@aws-sdk/client-s3';
import {
  loadCodec,
  MemoryTransport,
  MillraceError,
  Pipeline,
  PscProducer,
  serdes,
  type CodecName,
  type ConnectionOptions,
  type Encoder,
  type Sink,
} from '@millrace/core';
import {
  avro,
  byJsonDate,
  gzip,
  lines,
  MemoryStore,
  ObjectStorageSink,
  parquet,
  S3Store,
  type ObjectStore,
} from '@millrace/cos';
import { BitMapping, NsdbSink } from '@millrace/nsdb';
import { QueryEngine, serveQueries } from '@millrace/query';
import { packed, SqsSink } from '@millrace/sqs';
import { MillraceError as ReceiverError, receiveMessages } from '@millrace/sqs/receive';
import { TopicUri } from '@millrace/uri';

interface AwsConfig {
  endpoint: string;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
}

export interface Settings {
  /** Of this run's topic, queue, object prefix and NSDb database. */
  name: string;
  kafka?: ConnectionOptions;
  s3?: AwsConfig & { bucket: string };
  sqs?: AwsConfig;
  nsdbPort: number;
  workerFile?: string;
  /** True for a bundle that has neither node_modules nor a worker's file. */
  isBare?: boolean;
}

const settings = JSON.parse(process.env.JOB_SETTINGS ?? '') as Settings;
const topic = settings.name;
const COMPRESSIONS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
const events = Array.from({ length: 100 }, (_, id) => ({
  id,
  timestamp: `2026-01-0${id < 50 ? 1 : 2}T12:00:00Z`,
}));

function inMemory(): ConnectionOptions {
  const transport = new MemoryTransport();
  transport.createTopic(topic);
  return { transport };
}

async function produce(connection: ConnectionOptions): Promise<void> {
  const share = events.length / COMPRESSIONS.length;
  for (const [index, wanted] of COMPRESSIONS.entries()) {
    const compression = settings.isBare && wanted !== 'none' ? 'gzip' : wanted;
    const valueSerializer = serdes.json();
    const producer = new PscProducer({ ...connection, compression, valueSerializer });
    const values = events.slice(index * share, (index + 1) * share);
    await producer.sendBatch(values.map((value) => ({ topic, value })));
    await producer.close();
  }
}

async function drain(connection: ConnectionOptions, group: string, sink: Sink): Promise<void> {
  const groupId = `${topic}-${group}`;
  await new Pipeline({ ...connection, topics: [topic], groupId, sink }).run({ until: 'caught-up' });
}

/** The main job. Gives the object of each of the two days. */
async function archive(
  connection: ConnectionOptions,
  store: ObjectStore,
  encoder: Encoder,
): Promise<Buffer[]> {
  const prefix = `${topic}/as${encoder.extension}`;
  const partitioner = byJsonDate('timestamp');
  const sink = new ObjectStorageSink({ store, prefix, partitioner, encoder });
  await drain(connection, encoder.extension, sink);
  const objects: Buffer[] = [];
  for await (const key of store.list(`${prefix}/dt=`)) {
    objects.push((await store.get(key)) ?? Buffer.alloc(0));
  }
  strictEqual(objects.length, 2);
  return objects;
}

async function archiveLines(connection: ConnectionOptions, store: ObjectStore): Promise<void> {
  const objects = await archive(connection, store, gzip(lines()));
  const text = objects.map((object) => gunzipSync(object).toString()).join('');
  strictEqual(text, events.map((event) => `${JSON.stringify(event)}\n`).join(''));
}

/** Gives a digest of the Parquet files, which every build must write alike. */
async function archiveTyped(connection: ConnectionOptions, store: ObjectStore): Promise<string> {
  const fields = [
    { name: 'id', type: 'long' },
    { name: 'timestamp', type: 'string' },
  ];
  const asAvro = avro({ schema: { type: 'record', name: 'Event', fields } });
  for (const file of await archive(connection, store, asAvro)) match(String(file), /^Obj/);
  const schema = { id: 'int64', timestamp: 'timestamp' } as const;
  const files = await archive(connection, store, parquet({ schema, compression: 'none' }));
  for (const file of files) match(String(file), /^PAR1.*PAR1$/s);
  return createHash('sha256').update(Buffer.concat(files)).digest('hex');
}

async function useCodec(name: CodecName): Promise<void> {
  const codec = await loadCodec(name);
  // Large enough to go through the thread pool.
  const bytes = Buffer.alloc(2_000_000, name);
  ok(bytes.equals(await codec.decompress(await codec.compress(bytes), bytes.length)));
}

async function mirror(connection: ConnectionOptions, clientConfig: AwsConfig): Promise<void> {
  const queue = { queueName: topic, clientConfig };
  await drain(connection, 'sqs', new SqsSink({ ...queue, format: packed() }));
  const offsets: unknown[] = [];
  for await (const { records } of receiveMessages({ ...queue, until: 'empty', waitSeconds: 1 })) {
    offsets.push(...records.map(({ offset }) => offset));
  }
  strictEqual(new Set(offsets).size, events.length);
}

function writeSeries(connection: ConnectionOptions): Promise<void> {
  const kcql = `INSERT INTO events SELECT id AS value FROM ${topic}`;
  const mapping = BitMapping.fromKcql(kcql, { db: topic, namespace: 'install' });
  const address = { host: '127.0.0.1', port: settings.nsdbPort };
  return drain(connection, 'nsdb', new NsdbSink({ ...address, mapping }));
}

async function query(connection: ConnectionOptions): Promise<void> {
  const { workerFile, isBare } = settings;
  const engine = new QueryEngine({ ...connection, workers: 1, workerMinRecords: 1, workerFile });
  const server = await serveQueries({ engine, topic });
  const { count } = await engine.run(topic, { type: 'count', term: { id: 7 } });
  await server.close();
  await engine.close();
  strictEqual(count, 1);
  const { recordsOnWorkers, workerFailure } = engine.stats();
  strictEqual(recordsOnWorkers, isBare ? 0 : events.length, workerFailure);
}

export async function runJob(): Promise<void> {
  strictEqual(ReceiverError, MillraceError);
  strictEqual(TopicUri.parse('plaintext:/rn:kafka:dev:local_here::main:orders').topic, 'orders');
  if (settings.isBare) {
    const message = /npm install snappy/;
    await rejects(useCodec('snappy'), { code: 'CODEC_UNAVAILABLE', message });
  } else {
    for (const name of ['gzip', 'snappy', 'lz4', 'zstd'] as const) await useCodec(name);
  }

  const unitTest = inMemory();
  await produce(unitTest);
  await archiveLines(unitTest, new MemoryStore());

  const connection = settings.kafka ?? inMemory();
  await produce(connection);
  const client = settings.s3 && new S3Client({ ...settings.s3, forcePathStyle: true });
  const store = settings.s3
    ? new S3Store({ bucket: settings.s3.bucket, client })
    : new MemoryStore();
  await archiveLines(connection, store);
  const digest = await archiveTyped(connection, store);
  client?.destroy();
  if (settings.sqs) await mirror(connection, settings.sqs);
  await writeSeries(connection);
  await query(connection);
  process.stdout.write(`parquet ${digest}\n`);
}
