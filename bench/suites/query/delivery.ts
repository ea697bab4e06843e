import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { PscProducer } from '@millrace/core';
import { WebSocket } from 'ws';
import type { Contender } from '../../harness/suite.js';
import type { DeliveryInput } from './input.js';

const WARM_UP_RECORDS = 20;
/** Not a multiple of the update interval, so that records arrive at every phase of it. */
const RECORD_EVERY_MS = 33;

/** Times each record from before it is sent to Kafka until each socket's count includes it. */
export const delivery: Contender<DeliveryInput> = async (input, measure) => {
  const { brokers, topic, serverUrl } = input;
  const total = WARM_UP_RECORDS + input.records;
  const url = await (await fetch(`${serverUrl}/rest/query/count`, { method: 'POST' })).text();
  const sentAt: number[] = [];
  const delays: number[] = [];

  const finished: Promise<WebSocket>[] = [];
  for (let i = 0; i < input.sockets; i++) {
    const socket = new WebSocket(url);
    let seen = WARM_UP_RECORDS;
    await once(socket, 'message');
    finished.push(
      new Promise((resolve) =>
        socket.on('message', (frame) => {
          const { count } = JSON.parse(String(frame)) as { count: number };
          while (seen < count) delays.push(performance.now() - (sentAt[seen++] ?? NaN));
          if (seen === total) resolve(socket);
        }),
      ),
    );
  }

  const producer = new PscProducer({ brokers });
  const sockets = await measure(async () => {
    while (sentAt.length < total) {
      sentAt.push(performance.now());
      await Promise.all([producer.send({ topic, value: '{}' }), sleep(RECORD_EVERY_MS)]);
    }
    return Promise.all(finished);
  });
  for (const socket of sockets) socket.terminate();
  await producer.close();

  delays.sort((a, b) => a - b);
  const percentile = (share: number): number => delays[Math.ceil(share * delays.length) - 1] ?? NaN;
  return {
    records: input.records,
    output: delays.length,
    metrics: { p50Ms: percentile(0.5), p99Ms: percentile(0.99) },
  };
};
