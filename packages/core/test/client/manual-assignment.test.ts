import { ManualClock, PscConsumer } from '@millrace/core';
import { expect, test } from 'vitest';
import { closing, eventually, memoryCluster, take } from './support.js';

test("a quiet partition's commit is repeated before Kafka would forget it", async () => {
  const clock = new ManualClock();
  const { transport } = memoryCluster({ values: ['a', 'b'] });
  const consumer = closing(
    new PscConsumer({ transport, clock, groupId: 'g', autoCommitIntervalMs: 60_000 }),
  );
  const committed: number[] = [];
  consumer.on('committed', ({ offsets }) => committed.push(offsets[0].nextOffset));
  await consumer.assign([{ topic: 't', partition: 0 }]);
  await take(consumer, 2);
  await consumer.commit();
  await clock.advance(90 * 60_000);
  await eventually(() => expect(committed).toEqual([2, 2]));
});
