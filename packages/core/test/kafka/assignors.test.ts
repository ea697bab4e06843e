import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partitionKey } from '../../src/index.js';
import {
  ASSIGNORS,
  assignPartitions,
  type Assignment,
  type Subscriber,
} from '../../src/transport/assignors.js';

const seeded = { seed: 5, numRuns: 200 };
const TOPICS = ['a', 'b', 'c'];
const counts = fc
  .tuple(fc.nat(12), fc.nat(12), fc.nat(12))
  .map((sizes) => new Map(TOPICS.map((topic, i) => [topic, sizes[i]])));

function member(id: number, topics = TOPICS, held?: Assignment, generation = 1): Subscriber {
  return { memberId: `m${id}`, topics, owned: held?.get(`m${id}`) ?? [], generation };
}

const keysOf = (assignment: Assignment) => [...assignment.values()].flat().map(partitionKey).sort();
const numbersOf = (assignment: Assignment) =>
  [...assignment.values()].map((share) => share.map(({ partition }) => partition));

test.each(ASSIGNORS)('%s gives each partition to one member that wants it', (assignor) => {
  const property = fc.property(counts, fc.array(fc.subarray(TOPICS)), (counts, wishes) => {
    const members = wishes.map((topics, id) => member(id, topics));
    const assignment = assignPartitions(assignor, members, counts);
    const wanted = [...counts].filter(([topic]) => wishes.flat().includes(topic));
    expect(keysOf(assignment)).toEqual(
      wanted.flatMap(([topic, length]) => Array.from({ length }, (_, i) => `${topic}/${i}`)).sort(),
    );
    for (const { memberId, topics } of members) {
      expect(assignment.get(memberId)?.filter(({ topic }) => !topics.includes(topic))).toEqual([]);
    }
  });
  fc.assert(property, seeded);
});

test('range and round robin share out as Java does', () => {
  const [members, seven] = [[0, 1, 2].map((id) => member(id)), new Map([['a', 7]])];
  expect(numbersOf(assignPartitions('range', members, seven))).toEqual([
    [0, 1, 2],
    [3, 4],
    [5, 6],
  ]);
  expect(numbersOf(assignPartitions('roundrobin', members, seven))).toEqual([
    [0, 3, 6],
    [1, 4],
    [2, 5],
  ]);
});

test('cooperative-sticky is balanced in two rounds, moves only what it must, and never doubles an owner', () => {
  const groups = fc.array(fc.subarray([0, 1, 2, 3, 4, 5], { minLength: 1 }), { minLength: 2 });
  const property = fc.property(counts, groups, (counts, groups) => {
    const total = [...counts.values()].reduce((a, b) => a + b);
    let held: Assignment = new Map();
    for (const ids of groups) {
      const round = (from: Assignment) =>
        assignPartitions(
          'cooperative-sticky',
          ids.map((id) => member(id, TOPICS, from)),
          counts,
        );
      const first = round(held);
      const second = round(first);
      const loads = [...second.values()].map((share) => share.length);
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(1);
      expect(keysOf(second)).toHaveLength(total);
      const owners = new Map(
        ids.flatMap((id) =>
          (held.get(`m${id}`) ?? []).map((partition) => [partitionKey(partition), `m${id}`]),
        ),
      );
      for (const [id, share] of first) {
        expect(
          share.filter((partition) => (owners.get(partitionKey(partition)) ?? id) !== id),
        ).toEqual([]);
        expect(second.get(id)).toEqual(expect.arrayContaining(share));
        const kept = share.filter((partition) => owners.has(partitionKey(partition))).length;
        expect(kept).toBeGreaterThanOrEqual(
          Math.min(held.get(id)?.length ?? 0, Math.min(...loads)),
        );
      }
      held = second;
    }
  });
  fc.assert(property, seeded);
});

test('cooperative-sticky believes the later of two claims, and neither of two equal ones', () => {
  const claims = new Map(['m0', 'm1'].map((id) => [id, [{ topic: 'a', partition: 0 }]]));
  const assign = (generation: number) =>
    numbersOf(
      assignPartitions(
        'cooperative-sticky',
        [member(0, TOPICS, claims), member(1, TOPICS, claims, generation)],
        new Map([['a', 1]]),
      ),
    );
  expect([assign(2), assign(1)]).toEqual([
    [[], [0]],
    [[], []],
  ]);
});
