// Archives whole records, checks the archive, restores it to another topic, and reads it as a log.
import { Pipeline } from '@millrace/core';
import {
  ArchiveTransport,
  byTimestamp,
  envelope,
  gzip,
  MemoryStore,
  ObjectStorageSink,
  restore,
  verifyArchive,
} from '@millrace/cos';
import { sampleTopic } from './support/index.js';

const { connection, topic, groupId } = await sampleTopic();
const archive = { store: new MemoryStore(), prefix: 'backup' };

const sink = new ObjectStorageSink({
  ...archive,
  partitioner: byTimestamp(),
  encoder: gzip(envelope()),
});
await new Pipeline({ ...connection, topics: [topic], groupId, sink }).run({ until: 'caught-up' });
console.log('The archive is sound:', (await verifyArchive(archive)).ok);

const copy = await sampleTopic({ name: 'copy', values: [] });
for (const call of ['first', 'second']) {
  const { records } = await restore({
    ...archive,
    topic,
    to: { ...connection, topic: copy.topic },
  });
  console.log(`The ${call} restore wrote ${records} records to ${copy.topic}.`);
}

// History comes from the archive, and whatever is newer from the cluster.
const transport = new ArchiveTransport({ ...archive, live: connection });
await new Pipeline({
  transport,
  topics: [topic],
  groupId: `${groupId}-history`,
  sink: {
    async write({ partition, startOffset, endOffset }) {
      console.log(`Read partition ${partition}, offsets ${startOffset} to ${endOffset - 1}.`);
    },
  },
}).run({ until: 'caught-up' });
await transport.close();
