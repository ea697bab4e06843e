import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Ranking } from '../src/state/ranking.js';
import { numbered, setUp, TOPIC, until } from './support/setup.js';

const byCount = (a, b) => b.count - a.count || a.id - b.id;

function ranked(size, limit) {
  const groups = numbered(size, (id) => ({ id, count: (id * 7919) % 1000, isChanged: false }));
  const order = {
    comparisons: 0,
    compare: (a, b) => (order.comparisons++, byCount(a, b)),
    freeze: (group) => ({ ...group }),
  };
  const ranking = new Ranking(groups, order, limit);
  for (const group of groups) ranking.noteChange(group);
  return { groups, order, ranking };
}

test('the first groups are those of a full sort, however they rise and fall between steps', () => {
  const move = fc.record({
    from: fc.oneof(fc.constant(0), fc.nat(2000)),
    length: fc.nat(600),
    by: fc.integer({ min: -1000, max: 1000 }),
    steps: fc.nat(9),
    isAsked: fc.boolean(),
  });
  const property = fc.property(fc.nat(150), fc.array(move, { minLength: 4 }), (limit, moves) => {
    const { groups, ranking } = ranked(2000, limit);
    for (const { from, length, by, steps, isAsked } of moves) {
      const preparing = ranking.prepare();
      for (let i = 0; i < steps; i++) preparing.next();
      for (const group of groups.toSorted(byCount).slice(from, from + length)) {
        group.count += by;
        ranking.noteChange(group);
      }
      if (isAsked) expect(ranking.first()).toEqual(groups.toSorted(byCount).slice(0, limit));
    }
  });
  fc.assert(property, { seed: 4, numRuns: 150 });
});

test('many groups are ranked in small steps, and a change does not rank them again', () => {
  const { groups, order, ranking } = ranked(100_000, 10);
  const steps = ranking.prepare();
  for (let done = false; !done; order.comparisons = 0) {
    done = steps.next().done;
    expect(order.comparisons).toBeLessThan(5000);
  }
  groups[5].count = 1000;
  ranking.noteChange(groups[5]);
  expect(ranking.first()[0].id).toBe(5);
  expect(order.comparisons).toBeLessThan(5000);
});

test('when the leading averages fall, groups from far behind take their place', async () => {
  const { engine, add } = setUp(numbered(2000, (n) => ({ n, score: n })));
  const query = {
    type: 'group',
    group_by: 'n',
    aggs: { mean: { avg: { field: 'score' } } },
    sort: { mean: 'desc' },
    limit: 2,
  };
  const leaders = async () => (await engine.run(TOPIC, query)).map(({ n }) => n);
  await until(engine.watch(TOPIC, query));
  expect(await leaders()).toEqual([1999, 1998]);
  add(...numbered(1000, (n) => ({ n: 1000 + n, score: -5000 })));
  expect(await leaders()).toEqual([999, 998]);
  expect(engine.stats().replays).toBe(1);
});
