import { ManualClock, MemoryTransport, Pipeline } from '@millrace/core';

export const numbered = (count, from = 0) =>
  Array.from({ length: count }, (_, i) => `r${from + i}`);

export const outage = () => Object.assign(new Error('down'), { retriable: true });

/** Keeps the first write of each segment, as an exactly-once sink does. */
export function recordingSink(extra = {}) {
  const offered = [];
  const stored = new Map();
  const sink = {
    offered,
    stored,
    before: async () => undefined,
    messages: () => [...stored.values()].flatMap((segment) => [...segment.records()]),
    texts: () => sink.messages().map(({ value }) => value?.toString() ?? null),
    async write(segment, context) {
      offered.push(segment);
      await sink.before(segment, context);
      if (!stored.has(segment.id)) stored.set(segment.id, segment);
    },
    ...extra,
  };
  return sink;
}

export function rangeKeepingSink(isComplete = true) {
  const sink = recordingSink({
    storedRanges: async () =>
      [...sink.stored.values()].map((segment) => ({
        ...segment,
        isComplete: async () => isComplete,
      })),
  });
  return sink;
}

export function setUp({ partitions = 1 } = {}) {
  const clock = new ManualClock();
  const transport = new MemoryTransport({ clock });
  transport.createTopic('t', { partitions });

  /** Starts a pipeline as a process of its own. `outcome` becomes 'done' or the error. */
  function start(options, runOptions = {}) {
    const process = transport.connect();
    const pipeline = new Pipeline({
      transport: process,
      topics: ['t'],
      groupId: 'g',
      sessionTimeoutMs: 1000,
      ...options,
    });
    const events = [];
    for (const name of [
      'retry',
      'rejected',
      'dataLoss',
      'storedRangesUnavailable',
      'flushTimedOut',
      'lost',
    ]) {
      pipeline.on(name as never, (detail: object) => events.push({ name, ...detail }));
    }
    const run = { pipeline, process, events, outcome: undefined };
    pipeline.run(runOptions).then(
      () => (run.outcome = 'done'),
      (error) => (run.outcome = error),
    );
    return run;
  }

  async function catchUp(options) {
    const run = start(options, { until: 'caught-up' });
    for (let i = 0; i < 600 && !run.outcome; i++) await clock.advance(100);
    return run;
  }

  const committed = async (partition = 0) =>
    (await transport.committed('g', [{ topic: 't', partition }]))[0];
  return { clock, transport, start, catchUp, committed };
}
