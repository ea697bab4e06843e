import { randomUUID } from 'node:crypto';
import { fetchSizesFor, kafkaOf } from '../../fixtures/kafkajs.js';
import type { Contender } from '../../harness/suite.js';
import type { HistoryInput } from './input.js';
import { Totals } from './totals.js';

const WARM_UP_RECORDS = 200_000;

export const history: Contender<HistoryInput> = async (input, measure) => {
  const kafka = kafkaOf(input);

  async function scan(wanted: number, timed: typeof measure): ReturnType<typeof history> {
    const consumer = kafka.consumer({
      groupId: `bench-${randomUUID()}`,
      maxWaitTimeInMs: 100,
      ...fetchSizesFor(input),
    });
    await consumer.connect();
    await consumer.subscribe({ topic: input.topic, fromBeginning: true });
    const totals = new Totals(input.question);
    let records = 0;
    let finish = (): void => undefined;
    const finished = new Promise<void>((resolve) => (finish = resolve));
    // This resolves once the group is joined, which is not timed.
    await consumer.run({
      autoCommit: false,
      eachBatch: async ({ batch }) => {
        for (const { value } of batch.messages) totals.add(value);
        records += batch.messages.length;
        if (records >= wanted) finish();
      },
    });
    await timed(() => finished);
    await consumer.disconnect();
    return { records, output: totals.digest() };
  }

  await scan(Math.min(WARM_UP_RECORDS, input.records), async (work) => work());
  return scan(input.records, measure);
};
