import { MemoryStore, ObjectStorageSink } from '@millrace/cos';
import { onTestFinished, vi } from 'vitest';
import { uniqueName } from '../../../../tools/servers/index.js';
import { Pipeline, PscConsumer, PscProducer } from '../../src/index.js';

export function eventually<T>(check: () => T | Promise<T>) {
  return vi.waitFor(check, { timeout: 90_000, interval: 50 });
}

export function named(prefix: string, count: number) {
  return Array.from({ length: count }, (_, index) => `${prefix}${index}`);
}

export async function produce(brokers: string[], topic: string, values: string[]) {
  await using producer = new PscProducer({ brokers });
  await producer.sendBatch(values.map((value) => ({ topic, value })));
}

export interface Follower {
  /** All that has been stored or handed out, over all runs. */
  values(): string[];
  /** The code of each loss that was passed over. */
  losses: string[];
  /** `ended` resolves with the code that stopped the run, if any did. */
  start(onDataLoss?: 'continue'): { ended: Promise<string | undefined>; stop(): Promise<unknown> };
}

function running(work: (signal: AbortSignal) => Promise<void>) {
  const stopping = new AbortController();
  const ended = work(stopping.signal).then(
    () => undefined,
    (error) => error.code ?? String(error),
  );
  const stop = () => (stopping.abort(), ended);
  onTestFinished(async () => void (await stop()));
  return { ended, stop };
}

function archiveOf(brokers: string[], topic: string): Follower {
  const [store, groupId, losses] = [new MemoryStore(), uniqueName(), [] as string[]];
  return {
    losses,
    values: () => store.keys('part-').flatMap((key) => String(store.text(key)).trim().split('\n')),
    start(onDataLoss) {
      const sink = new ObjectStorageSink({ store });
      const flush = { intervalMs: 20 };
      const pipeline = new Pipeline({ brokers, groupId, topics: [topic], sink, flush, onDataLoss });
      pipeline.on('dataLoss', ({ error }) => losses.push(error.code));
      return running((signal) => pipeline.run({ signal }));
    },
  };
}

function consumerOf(brokers: string[], topic: string): Follower {
  const [values, groupId, losses] = [[] as string[], uniqueName(), [] as string[]];
  return {
    losses,
    values: () => [...values],
    start: (onDataLoss) =>
      running(async (signal) => {
        await using consumer = new PscConsumer({ brokers, groupId, onDataLoss });
        consumer.on('dataLoss', ({ error }) => losses.push(error.code));
        await consumer.subscribe(topic);
        for await (const { value } of consumer.messages({ signal })) values.push(String(value));
      }),
  };
}

/** The two ways to read a topic, which must answer a damaged log alike. */
export const FOLLOWERS = [
  { name: 'a pipeline', follow: archiveOf },
  { name: 'a consumer', follow: consumerOf },
];
