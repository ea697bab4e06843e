// Flushes, commits and leaves the group on SIGTERM. Millrace installs no signal handler itself.
// With --serve it waits for your signal, and otherwise sends itself one.
import { Pipeline } from '@millrace/core';
import { MemoryStore, ObjectStorageSink } from '@millrace/cos';
import { sampleTopic } from './support/index.js';

const { connection, topic, groupId } = await sampleTopic();
const pipeline = new Pipeline({
  ...connection,
  topics: [topic],
  groupId,
  sink: new ObjectStorageSink({ store: new MemoryStore() }),
  // Keep it below the time that your orchestrator allows before it sends SIGKILL.
  shutdownTimeoutMs: 20_000,
});
pipeline.on('written', ({ id, records }) => console.log(`Flushed ${records} records as ${id}`));

const stop = new AbortController();
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stop.abort());

if (!process.argv.includes('--serve')) {
  pipeline.on('assigned', () => setTimeout(() => process.kill(process.pid, 'SIGTERM'), 500));
}
await pipeline.run({ signal: stop.signal });
console.log(`Stopped with ${pipeline.stats().records} records stored.`);
