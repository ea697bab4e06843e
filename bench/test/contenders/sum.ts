import type { Contender } from '../../harness/suite.js';

function sumBelow(count: number): number {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += i;
  return sum;
}

export const right: Contender<number> = async (count, measure) => {
  // A package, to show that the bundle still finds them.
  const { Kafka } = (await import('kafkajs')).default;
  const sum = await measure(() => sumBelow(count));
  return { records: count, output: { sum, loaded: typeof Kafka } };
};

export const wrong: Contender<number> = (count, measure) =>
  right(count - 1, measure).then((outcome) => ({ ...outcome, records: count }));

export const untimed: Contender<number> = (count) => Promise.resolve({ records: count, output: 0 });
