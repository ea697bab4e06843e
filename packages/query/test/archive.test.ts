import { Pipeline } from '@millrace/core';
import { ArchiveTransport, envelope, MemoryStore, ObjectStorageSink } from '@millrace/cos';
import { QueryEngine } from '@millrace/query';
import { expect, onTestFinished, test } from 'vitest';
import { numbered, setUp, TOPIC, until } from './support/setup.js';

test('an archive extends a query past retention, and on into live records', async () => {
  const { transport, engine, add } = setUp(numbered(30));
  const store = new MemoryStore();
  const sink = new ObjectStorageSink({ store, encoder: envelope() });
  await new Pipeline({ transport, topics: [TOPIC], groupId: 'archive', sink }).run({
    until: 'caught-up',
  });
  add(...numbered(6));
  for (const partition of [0, 1, 2]) transport.deleteRecords(TOPIC, partition, 8);
  expect(await engine.run(TOPIC, { type: 'count' })).toEqual({ count: 12 });

  const archive = new ArchiveTransport({ store, live: { transport } });
  const longEngine = new QueryEngine({ transport: archive });
  onTestFinished(() => longEngine.close().then(() => archive.close()));
  const updates = longEngine.watch(TOPIC, { type: 'count' });
  expect((await until(updates)).result).toEqual({ count: 36 });
  add({});
  expect((await updates.next()).value.result).toEqual({ count: 37 });
});
