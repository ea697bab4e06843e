import { MemoryTransport, PscConsumer, PscProducer } from '@millrace/core';
import type { ConsumerOptions, ProducerOptions } from '@millrace/core';
import { onTestFinished, vi } from 'vitest';
import { createTopic, deleteTopic } from '../../../../tools/servers/index.js';

export const numbers = (count: number, from = 0) =>
  Array.from({ length: count }, (_, i) => String(from + i));

export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 50_000, interval: 10 });

export function closing<Client extends { close(): Promise<void> }>(client: Client): Client {
  onTestFinished(() => client.close());
  return client;
}

/** A cluster in memory with the topic `t`, and clients of it that close with the test. */
export function memoryCluster({ partitions = 1, values = [] as string[] } = {}) {
  const transport = closing(new MemoryTransport());
  transport.createTopic('t', { partitions });
  transport.produce('t', values);
  return {
    transport,
    producer: <Value = string | Uint8Array, Key = string | Uint8Array>(
      options: ProducerOptions<Value, Key> = {},
    ) => closing(new PscProducer({ transport, ...options })),
    async consumer<Value = Buffer, Key = Buffer>(options: ConsumerOptions<Value, Key> = {}) {
      const consumer = closing(new PscConsumer({ transport, groupId: 'g', ...options }));
      await consumer.subscribe(['t']);
      return consumer;
    },
    committed: async (partition = 0) =>
      (await transport.committed('g', [{ topic: 't', partition }]))[0]?.offset,
  };
}

/** Polls until exactly `count` messages have come. */
export async function take<Value, Key>(consumer: PscConsumer<Value, Key>, count: number) {
  const messages = [];
  while (messages.length < count)
    messages.push(...(await consumer.poll(100, count - messages.length)));
  return messages;
}

export async function takeTexts(consumer: PscConsumer, count: number) {
  return (await take(consumer, count)).map(({ value }) => String(value));
}

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

/** A topic on the real broker, deleted with the test. */
export async function brokerTopic(options?: Parameters<typeof createTopic>[0]) {
  const topic = await createTopic(options);
  onTestFinished(() => deleteTopic(topic));
  return topic;
}
