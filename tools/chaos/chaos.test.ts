import { beforeAll, describe, expect, test } from 'vitest';
import { programs, servers } from '../servers/index.js';
import { audit, isClean } from './audit.js';
import { runChaos, type ChaosOutcome } from './chaos.js';
import type { Evidence } from './evidence.js';
import { FAULTS } from './faults.js';
import { growthIn } from './soak.js';

const KINDS = /member killed|gracefully|producer killed|coordinator|cut short|hanging|never/;

describe.skipIf(!servers.kafka || !servers.s3 || !programs.kcat)('a short chaos run', () => {
  const kinds = FAULTS.filter(({ kind }) => KINDS.test(kind));
  let outcome: ChaosOutcome;
  beforeAll(async () => {
    outcome = await runChaos({ seed: 1, kinds, faults: kinds.length });
  }, 900_000);

  test('loses and doubles nothing', () => {
    expect(outcome.problems).toEqual([]);
    expect(outcome.recoveries).toHaveLength(kinds.length);
    expect(audit(outcome.evidence)).toSatisfy(isClean);
  });

  const isPlain = ({ value }) => value.includes('"plain"');
  const withOutcome = ({ transactions }: Evidence, wanted: string) =>
    transactions.find((each) => each.outcome === wanted);
  const longestSpell = ({ spells }: Evidence) => spells.toSorted((a, b) => b.length - a.length)[0];
  const forget = (records, value) => records.filter((each) => each.value !== value);

  test.each([
    ['producer', 'lost', (e) => (e.topic = forget(e.topic, e.acknowledged[0].value))],
    ['producer', 'doubled', (e) => e.topic.push(e.topic.find(isPlain))],
    ['producer', 'misplaced', (e) => e.topic.reverse()],
    [
      'transactions',
      'lost',
      (e) => (e.topic = forget(e.topic, withOutcome(e, 'committed').values[0])),
    ],
    ['transactions', 'stray', (e) => e.topic.push({ value: withOutcome(e, 'aborted').values[0] })],
    [
      'consumer',
      'lost',
      (e) => (e.spells = e.spells.map((each) => forget(each, e.topic[0].value))),
    ],
    ['consumer', 'misplaced', (e) => longestSpell(e).splice(1, 1)],
    ['archive', 'lost', (e) => e.archived.pop()],
    ['archive', 'doubled', (e) => e.archived.push(e.archived[0])],
    ['copier', 'doubled', (e) => e.copies.push(e.copies[0])],
  ])('would fail if the %s had one %s record', (part, flaw, doctor) => {
    const evidence = structuredClone(outcome.evidence);
    doctor(evidence);
    expect(audit(evidence)[part][flaw]).toBeGreaterThan(0);
    expect(isClean(audit(evidence))).toBe(false);
  });
});

test('a soak tells a leak from warming up', () => {
  const samples = (sockets: (index: number) => number) =>
    Array.from({ length: 30 }, (_, index) => ({
      heapBytes: 20e6 + Math.min(index, 9) * 1e6,
      externalBytes: 1e6,
      handles: 50,
      sockets: sockets(index),
    }));
  expect(growthIn(samples((index) => 20 + (index % 3)))).toEqual([]);
  expect(growthIn(samples((index) => 20 + index))).toEqual(['sockets grew from 35 to 45']);
});
