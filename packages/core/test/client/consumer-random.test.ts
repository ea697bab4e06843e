import { setImmediate as turn } from 'node:timers/promises';
import { PscConsumer } from '@millrace/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryCluster, numbers } from './support.js';

const PARTITIONS = 3;
const PER_PARTITION = 40;
const MOVES = [
  'break',
  'throw',
  'pause',
  'pause all',
  'rebalance',
  'restart',
  'refuse',
  'wait',
  'go',
  'go',
  'go',
] as const;

const scenarios = fc.record({
  moves: fc.array(fc.constantFrom(...MOVES), { minLength: 10, maxLength: 80 }),
  styles: fc.array(fc.constantFrom('messages', 'batches', 'poll'), { minLength: 2, maxLength: 2 }),
  assignor: fc.constantFrom('cooperative-sticky', 'range'),
  readSize: fc.integer({ min: 1, max: 20 }),
  slowDecoding: fc.boolean(),
});

/** Yields lists of messages, as each way of reading hands them out. */
async function* read(consumer: PscConsumer, style: string, signal: AbortSignal) {
  if (style === 'messages')
    for await (const message of consumer.messages({ signal })) yield [message];
  if (style === 'batches')
    for await (const batch of consumer.batches({ signal, maxRecords: 4 })) yield [...batch];
  while (style === 'poll' && !signal.aborted) yield await consumer.poll(2, 4);
}

test('whatever two members do, no commit passes a record that was not finished', async () => {
  const property = fc.asyncProperty(
    scenarios,
    async ({ moves, styles, assignor, readSize, slowDecoding }) => {
      const { transport } = memoryCluster({
        partitions: PARTITIONS,
        values: numbers(PARTITIONS * PER_PARTITION),
      });
      transport.limitReads(readSize);
      const finished = new Set<string>();
      const all = new AbortController();
      const passed: string[] = [];
      transport.onRequest(({ commits = [] }) => {
        const covered = commits.flatMap(({ partition, offset }) =>
          numbers(offset).map((n) => `${partition}:${n}`),
        );
        passed.push(...covered.filter((record) => !finished.has(record)));
        if (passed.length > 0) all.abort();
        return undefined;
      });
      const script = moves.values();

      const member = async (style: string): Promise<void> => {
        const deserialize = (bytes: Buffer) => (slowDecoding ? turn(bytes) : bytes);
        const options = {
          assignors: [assignor],
          autoCommitIntervalMs: 1,
          valueDeserializer: { deserialize },
        };
        const consumer = new PscConsumer({ transport, groupId: 'g', ...options });
        await consumer.subscribe('t');
        for (let restarts = false; !restarts && !all.signal.aborted;) {
          try {
            for await (const messages of read(consumer, style, all.signal)) {
              const move = messages.length > 0 ? script.next().value : 'go';
              if (move?.startsWith('pause')) {
                consumer.pause(move === 'pause' ? [messages[0]] : undefined);
                setImmediate(() => consumer.resume());
              }
              if (move === 'rebalance') transport.rebalance('g');
              if (move === 'refuse') transport.failNext('commit');
              if (move !== 'go') await turn();
              // A poll cannot tell that its caller gave up, so that caller has to close.
              restarts =
                move === 'restart' || (style === 'poll' && (move === 'break' || move === 'throw'));
              if (move === 'throw') throw new RangeError('handler');
              if (move === 'break' || restarts) break;
              for (const { partition, offset } of messages) finished.add(`${partition}:${offset}`);
              if (finished.size === PARTITIONS * PER_PARTITION) all.abort();
            }
          } catch (error) {
            if (!(error instanceof RangeError)) throw error;
          }
        }
        await consumer.close();
        if (!all.signal.aborted) await member(style);
      };

      await Promise.all(styles.map(member));
      expect(passed).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
});
