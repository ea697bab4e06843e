import { MemoryTransport } from '@millrace/core';
import { QueryEngine } from '@millrace/query';
import { onTestFinished, vi } from 'vitest';

export const TOPIC = 'events';

/** An engine on a topic of three partitions, closed when the test ends. */
export function setUp(values: unknown[] = [], options = {}, transport = new MemoryTransport()) {
  transport.createTopic(TOPIC, { partitions: 3 });
  const add = (...more: unknown[]) =>
    transport.produce(
      TOPIC,
      more.map((one) => JSON.stringify(one)),
    );
  transport.produce(
    TOPIC,
    values.map((one) => JSON.stringify(one)),
  );
  const engine = new QueryEngine({ transport, ...options });
  onTestFinished(() => engine.close());
  return { transport, engine, add };
}

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

export const numbered = (count, make = (n) => ({ n })) =>
  Array.from({ length: count }, (_, n) => make(n));

/** Takes updates until one passes the test, and leaves the watch open. */
export async function until(updates, test = (update) => update.caughtUp) {
  for (;;) {
    const { value, done } = await updates.next();
    if (done) throw new Error('The watch ended.');
    if (test(value)) return value;
  }
}
