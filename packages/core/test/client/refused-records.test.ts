import { setImmediate as turn } from 'node:timers/promises';
import { PscProducer, type ProducerMessage } from '@millrace/core';
import { describe, expect, test } from 'vitest';
import { requireServer, servers } from '../../../../tools/servers/index.js';
import { brokerTopic, closing, numbers } from './support.js';

const DAY_MS = 86_400_000;

/** Sends three batches in a row, the first with an odd record, to a topic that has taken larger. */
async function sendAmongOthers(
  configs: Record<string, string | number>,
  odd: Partial<ProducerMessage>,
) {
  const topic = await brokerTopic({ configs });
  const producer = closing(new PscProducer({ brokers: requireServer('kafka').brokers }));
  const messages = (count: number) => numbers(count).map((value) => ({ topic, value, key: value }));
  await producer.sendBatch(messages(100));
  const sendAll = async () => {
    const sends = [];
    for (const [i, message] of messages(9).entries()) {
      const sent = producer.send(i === 1 ? { ...message, ...odd } : message);
      sends.push(
        sent.then(
          ({ offset }) => offset - 100,
          ({ code }) => code,
        ),
      );
      if (i % 3 === 2) await turn();
    }
    return Promise.all(sends);
  };
  return { outcomes: await sendAll(), sendAll };
}

describe.skipIf(!servers.kafka)(
  'a record that the topic refuses, with later batches behind it',
  () => {
    test.each([
      ['no key', { 'cleanup.policy': 'compact' }, { key: null }],
      [
        'a time ahead',
        { 'message.timestamp.after.max.ms': 3_600_000 },
        { timestamp: Date.now() + DAY_MS },
      ],
    ])('fails alone for %s', async (_, configs, odd) => {
      const { outcomes } = await sendAmongOthers(configs, odd);
      expect(outcomes).toEqual([0, 'INVALID_MESSAGE', 1, 2, 3, 4, 5, 6, 7]);
    });

    test('for a cause that was not foreseen, blames no other record, and fails alone next time', async () => {
      const configs = { 'message.timestamp.before.max.ms': DAY_MS };
      const { outcomes, sendAll } = await sendAmongOthers(configs, { timestamp: 1 });
      expect(outcomes[0]).toBeOneOf(['BATCH_REFUSED', 0]);
      const failures = (await sendAll()).filter((outcome) => typeof outcome === 'string');
      expect(failures).toEqual(['INVALID_MESSAGE']);
    });
  },
);
