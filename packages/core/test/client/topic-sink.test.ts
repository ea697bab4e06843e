import { makeSegment, makeWriteContext, TopicSink } from '@millrace/core';
import { expect, test } from 'vitest';
import { closing, memoryCluster } from './support.js';

const record = { key: 'k', value: 'v', headers: { trace: '1' }, timestamp: 42 };
const source = { topic: 'orders', partition: 3, startOffset: 10 };

test('a copy keeps keys, headers, times, tombstones and, if asked, partitions', async () => {
  const { transport } = memoryCluster({ partitions: 4 });
  const sink = closing(new TopicSink({ transport, topic: () => 't', keepPartition: true }));
  await sink.write(makeSegment([record, { key: 'k', value: null }], source), makeWriteContext());
  expect(transport.messages('t', 3)).toMatchObject([
    { key: Buffer.from('k'), timestamp: 42, headers: [{ key: 'trace', value: Buffer.from('1') }] },
    { value: null, headers: [] },
  ]);
});

test('a dead letter says why and from where, and is stamped anew', async () => {
  const { transport } = memoryCluster();
  const segment = makeSegment([record], { ...source, rejectReasons: new Map([[10, 'no date']]) });
  await closing(new TopicSink({ transport, topic: 't' })).write(segment, makeWriteContext());
  const [{ headers, timestamp }] = transport.messages('t');
  expect(timestamp).toBeGreaterThan(42);
  expect(headers.map(({ key, value }) => `${key}=${value}`)).toEqual([
    'trace=1',
    'millrace.reason=no date',
    'millrace.origin.topic=orders',
    'millrace.origin.partition=3',
    'millrace.origin.offset=10',
    'millrace.origin.timestamp=42',
  ]);
});

test('a record that the topic will not take is rejected, and the others are stored', async () => {
  const { transport } = memoryCluster();
  transport.createTopic('small', { maxBatchBytes: 500 });
  const context = makeWriteContext();
  await closing(new TopicSink({ transport, topic: 'small' })).write(
    makeSegment(['a', 'x'.repeat(900), 'b']),
    context,
  );
  expect(transport.texts('small')).toEqual(['a', 'b']);
  expect(context.rejects).toMatchObject([{ message: { offset: 1 } }]);
});

test('a missing topic fails at open', async () => {
  const sink = closing(new TopicSink({ transport: memoryCluster().transport, topic: 'missing' }));
  const opened = sink.open({ topics: ['t'], signal: new AbortController().signal });
  await expect(opened).rejects.toMatchObject({ code: 'TOPIC_NOT_FOUND' });
});
