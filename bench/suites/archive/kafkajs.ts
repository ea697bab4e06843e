// The loop that a careful user writes: large fetches, values kept as bytes where the job allows,
// several uploads in flight, and a commit after each. It is at least once.
import { PutObjectCommand, type S3Client } from '@aws-sdk/client-s3';
import { parquetWriteBuffer, type ColumnSource } from 'hyparquet-writer';
import type { EachBatchHandler, KafkaMessage } from 'kafkajs';
import { fetchSizesFor, kafkaOf } from '../../fixtures/kafkajs.js';
import type { Contender } from '../../harness/suite.js';
import { inStages, OBJECT_BYTES, type ArchiveInput } from './input.js';

const UPLOADS_IN_FLIGHT = 4;
const NEWLINE = 10;

/** Gathers the records of one upload round, and gives its objects by the start of their keys. */
interface Collector {
  add(message: KafkaMessage, value: Buffer): void;
  objects(): Iterable<[folder: string, body: Uint8Array]>;
}

interface OpenObject {
  partition: number;
  collector: Collector;
  bytes: number;
  lastOffset: string;
}

type NewCollector = (topic: string, partition: number) => Collector;

export function archive(extension: string, newCollector: NewCollector): Contender<ArchiveInput> {
  return (input, measure) =>
    inStages(input, measure, async (stage, client, timed) => {
      const { topic, records } = input[stage];
      const consumer = kafkaOf(input[stage]).consumer({
        groupId: `${input.groupId}-${stage}`,
        maxBytesPerPartition: 2 * 1024 * 1024,
        maxBytes: 16 * 1024 * 1024,
        maxWaitTimeInMs: 100,
        ...fetchSizesFor(input[stage]),
      });
      const open = new Map<number, OpenObject>();
      const uploads: Promise<unknown>[] = [];
      let taken = 0;

      async function flush(held: OpenObject[]): Promise<void> {
        const puts = held.flatMap(({ partition, collector, lastOffset }) => {
          open.delete(partition);
          const name = `part-${partition}-${lastOffset}${extension}`;
          return [...collector.objects()].map(([folder, body]) =>
            put(client, input.bucket, `${stage}/${folder}${name}`, body),
          );
        });
        const offsets = held.map(({ partition, lastOffset }) => ({
          topic,
          partition,
          offset: String(Number(lastOffset) + 1),
        }));
        // Commits wait for the earlier uploads, so that none passes what is not stored.
        const stored = Promise.all([uploads.at(-1), ...puts]);
        uploads.push(stored.then(() => consumer.commitOffsets(offsets)));
        if (uploads.length > UPLOADS_IN_FLIGHT) await uploads.shift();
      }

      await timed(async () => {
        await consumer.connect();
        await consumer.subscribe({ topic, fromBeginning: true });
        await new Promise<void>((resolve, reject) => {
          const eachBatch: EachBatchHandler = async ({ batch }) => {
            const { partition, messages } = batch;
            const held = open.get(partition) ?? {
              partition,
              collector: newCollector(topic, partition),
              bytes: 0,
              lastOffset: '',
            };
            open.set(partition, held);
            for (const message of messages) {
              if (!message.value) continue;
              held.collector.add(message, message.value);
              held.bytes += message.value.length;
            }
            held.lastOffset = batch.lastOffset();
            if (held.bytes >= OBJECT_BYTES) await flush([held]);
            if ((taken += messages.length) >= records) resolve();
          };
          consumer.run({ autoCommit: false, eachBatch }).catch(reject);
        });
        await flush([...open.values()]);
        await Promise.all(uploads);
      });
      await consumer.disconnect();
      return taken;
    });
}

/** It skips the SDK's SHA-256 as Millrace does, and keeps the CRC. */
function put(client: S3Client, Bucket: string, Key: string, Body: Uint8Array): Promise<unknown> {
  const command = new PutObjectCommand({ Bucket, Key, Body });
  command.middlewareStack.add(
    (next) => (args) => {
      const { headers } = args.request as { headers: Record<string, string> };
      headers['x-amz-content-sha256'] = 'UNSIGNED-PAYLOAD';
      return next(args);
    },
    { step: 'build' },
  );
  return client.send(command);
}

function joinLines(values: readonly Buffer[]): Buffer {
  const body = Buffer.allocUnsafe(values.reduce((sum, value) => sum + value.length + 1, 0));
  let position = 0;
  for (const value of values) {
    body.set(value, position);
    position += value.length;
    body[position++] = NEWLINE;
  }
  return body;
}

export const lines = archive('.jsonl', () => {
  const values: Buffer[] = [];
  return { add: (_, value) => values.push(value), objects: () => [['', joinLines(values)]] };
});

/** Lines, in a folder for each key. */
export function linesBy<Key>(
  keyOf: (value: Buffer) => Key,
  folderOf: (key: Key) => string,
): Contender<ArchiveInput> {
  return archive('.jsonl', () => {
    const groups = new Map<Key, Buffer[]>();
    return {
      add(_, value) {
        const key = keyOf(value);
        const values = groups.get(key);
        if (values) values.push(value);
        else groups.set(key, [value]);
      },
      objects: () => [...groups].map(([key, values]) => [folderOf(key), joinLines(values)]),
    };
  });
}

export const byDate = linesBy(
  (value) => {
    const { timestamp } = JSON.parse(value.toString()) as { timestamp: string };
    return Math.floor(Date.parse(timestamp) / 86_400_000) || 0;
  },
  (day) => `dt=${new Date(day * 86_400_000).toISOString().slice(0, 10)}/`,
);

export const envelope = archive('.envelope.jsonl', (topic, partition) => {
  const source = `"partition":${partition},"topic":${JSON.stringify(topic)}`;
  const rows: string[] = [];
  return {
    add({ offset, timestamp, key, headers = {} }, value) {
      const text = value.toString();
      // Parsed only to be sure that it is JSON. Writing it anew would be slower, and change it.
      JSON.parse(text);
      const list = Object.entries(headers).map(([name, each]) => ({
        key: name,
        value: String(each),
      }));
      rows.push(
        `{"offset":${offset},${source},"timestamp":${timestamp},` +
          `"key":${key && JSON.stringify(key.toString())},"value":${text},` +
          `"headers":${list.length > 0 ? JSON.stringify(list) : '[]'}}\n`,
      );
    },
    objects: () => [['', Buffer.from(rows.join(''))]],
  };
});

const COLUMN_TYPES = {
  id: 'INT64',
  timestamp: 'TIMESTAMP',
  type: 'STRING',
  country: 'STRING',
  user: 'STRING',
  amount: 'DOUBLE',
  quantity: 'INT32',
  mobile: 'BOOLEAN',
  note: 'STRING',
} as const;

export const parquet = archive('.parquet', () => {
  const columns = Object.entries(COLUMN_TYPES).map(([name, type]) => ({
    name,
    type,
    data: [] as unknown[],
  }));
  return {
    add(_, value) {
      const event = JSON.parse(value.toString()) as Record<string, unknown>;
      event.id = BigInt(event.id as number);
      event.timestamp = BigInt(Date.parse(event.timestamp as string));
      for (const { name, data } of columns) data.push(event[name]);
    },
    objects() {
      const columnData: ColumnSource[] = columns;
      return [['', new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 1_000_000 }))]];
    },
  };
});
