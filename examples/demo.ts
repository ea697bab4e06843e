// The main job: archives a topic into a folder for each date, and prints what it wrote.
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Pipeline } from '@millrace/core';
import { byJsonDate, FileStore, lines, ObjectStorageSink, verifyArchive } from '@millrace/cos';
import { sampleEvents, sampleTopic } from './support/index.js';

const values = [...sampleEvents(1000), { note: 'JSON with no date' }, 'not JSON at all'];
const { connection, topic, groupId } = await sampleTopic({ values });

// For a bucket: new S3Store({ bucket, client: new S3Client() })
const store = new FileStore({ directory: await mkdtemp(join(tmpdir(), 'millrace-demo-')) });

await new Pipeline({
  ...connection,
  topics: [topic],
  groupId,
  sink: new ObjectStorageSink({ store, partitioner: byJsonDate('timestamp'), encoder: lines() }),
}).run({ until: 'caught-up' });

console.log(`Archived ${values.length} records of ${topic} to ${store.directory}\n\nlines  file`);
for await (const key of store.list('')) {
  const lineCount = String(await store.get(key)).split('\n').length - 1;
  console.log(`${String(lineCount).padStart(5)}  ${key}`);
}

console.log();
for (const report of (await verifyArchive({ store })).partitions) {
  const { partition, completeUntilOffset, records, rejected } = report;
  console.log(
    `Partition ${partition} is complete up to offset ${completeUntilOffset}: ` +
      `${records} records stored, ${rejected} kept in _rejected/.`,
  );
}
