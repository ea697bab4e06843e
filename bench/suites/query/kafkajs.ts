import { randomUUID } from 'node:crypto';
import kafkajs from 'kafkajs';
import type { Contender } from '../../harness/suite.js';
import { digest, type HistoryInput } from './input.js';

interface ShopEvent {
  type: string;
  country: string;
  amount: number;
  quantity: number;
}

const WARM_UP_RECORDS = 200_000;

export const history: Contender<HistoryInput> = async (input, measure) => {
  const kafka = new kafkajs.Kafka({ brokers: input.brokers, logLevel: kafkajs.logLevel.NOTHING });

  async function scan(wanted: number, timed: typeof measure): ReturnType<typeof history> {
    const consumer = kafka.consumer({ groupId: `bench-${randomUUID()}`, maxWaitTimeInMs: 100 });
    await consumer.connect();
    await consumer.subscribe({ topic: input.topic, fromBeginning: true });
    const totals = new Map<string, { count: number; sum: number }>();
    const add = (key: string, amount: number): void => {
      let total = totals.get(key);
      if (!total) totals.set(key, (total = { count: 0, sum: 0 }));
      total.count++;
      total.sum += amount;
    };
    let records = 0;
    let finish = (): void => undefined;
    const finished = new Promise<void>((resolve) => (finish = resolve));
    // This resolves once the group is joined, which is not timed.
    await consumer.run({
      autoCommit: false,
      eachBatch: async ({ batch }) => {
        for (const { value } of batch.messages) {
          const event = JSON.parse(String(value)) as ShopEvent;
          if (input.question === 'group') add(event.country, event.quantity);
          else if (event.type === 'purchase' && event.amount >= 100) add('all', 0);
        }
        records += batch.messages.length;
        if (records >= wanted) finish();
      },
    });
    await timed(() => finished);
    await consumer.disconnect();
    return {
      records,
      output: digest([...totals].map(([key, { count, sum }]) => [key, count, sum])),
    };
  }

  await scan(Math.min(WARM_UP_RECORDS, input.records), async (work) => work());
  return scan(input.records, measure);
};
