import { checkSink, makeSegment, makeWriteContext, type Sink } from '@millrace/core';
import { expect, test } from 'vitest';

const record = (id) => (id % 5 === 3 ? 'broken' : JSON.stringify({ id }));

function idsOf(segment, context) {
  const ids = [];
  for (const batch of segment.batches) {
    for (let i = 0; i < batch.length; i++) {
      if (batch.textAt(i) === 'broken') context.reject(batch, i, 'not JSON');
      else ids.push(JSON.parse(batch.textAt(i)).id);
    }
  }
  return ids;
}

function checkSkippingSink({ flushesRejects, keyOf = (segment) => segment.id }) {
  const rows = new Map();
  const sink: Sink = {
    async write(segment, context) {
      if (rows.has(keyOf(segment))) return;
      const ids = idsOf(segment, context);
      if (flushesRejects) await context.flushRejects();
      rows.set(keyOf(segment), ids);
    },
  };
  return checkSink({ createSink: () => sink, storedIds: () => [...rows.values()].flat(), record });
}

test('an exactly-once sink has no faults', async () => {
  expect(await checkSkippingSink({ flushesRejects: true })).toEqual([]);
});

test('a sink that marks a segment done before its rejects are durable loses them', async () => {
  const faults = await checkSkippingSink({ flushesRejects: false });
  const fault = faults.find(({ scenario }) => scenario === 'a crash as soon as the write resolved');
  expect(fault.kind).toBe('lost');
  expect(fault.ids.map((id) => id % 5)).toEqual([3, 3]);
  expect(fault.message).toContain('flushRejects');
});

test('a sink that ignores the topic id loses a re-created topic', async () => {
  const keyOf = (segment) => `${segment.partition}/${segment.startOffset}`;
  const faults = await checkSkippingSink({ flushesRejects: true, keyOf });
  expect(faults).toMatchObject([{ kind: 'lost', scenario: 'a topic that was created again' }]);
});

test.each(['at', 'valueAt', 'textAt'])(
  'a sink that appends what %s gives doubles it',
  async (read) => {
    const rows = [];
    const done = new Set();
    const sink: Sink = {
      async write(segment) {
        if (done.has(segment.id)) return;
        for (const batch of segment.batches) {
          for (let i = 0; i < batch.length; i++) {
            const given = batch[read](i);
            rows.push(JSON.parse(String(given.value ?? given)).id);
          }
        }
        done.add(segment.id);
      },
    };
    expect(await checkSink({ createSink: () => sink, storedIds: () => rows })).toMatchObject([
      {
        kind: 'doubled',
        scenario: 'a crash halfway through the records',
        ids: [20, 21, 22, 23, 24],
      },
    ]);
  },
);

test.each([
  ['storedRanges', []],
  ['holdsNothingOf', true],
])('a wrong answer from %s is reported', async (method, answer) => {
  const sink: Sink = { write: async () => undefined, [method]: async () => answer };
  const [fault] = await checkSink({ createSink: () => sink, storedIds: () => [] });
  expect(fault).toMatchObject({ kind: 'failed', message: expect.stringContaining(method) });
});

test('makeSegment numbers plain values, and makeWriteContext collects rejects', () => {
  const segment = makeSegment(['a', { key: 'k', value: null, offset: 15 }], { startOffset: 10 });
  expect(segment).toMatchObject({ startOffset: 10, endOffset: 16, id: 'test:testid:0:10-16' });
  expect([...segment.records()].map(({ offset }) => offset)).toEqual([10, 15]);
  const context = makeWriteContext();
  context.reject(segment.batches[0], 1, 'a tombstone');
  expect(context.rejects).toMatchObject([{ message: { offset: 15 }, reason: 'a tombstone' }]);
});
