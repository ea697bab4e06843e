import { expect, test } from 'vitest';
import { SAFEGUARDS } from './sabotage.js';
import { World } from './world.js';

const SEEDS_PER_TEST = 50;

test.each([0, 50, 100, 150, 200, 250])(
  'seeds from %i store each record once',
  async (first) => {
    for (let seed = first; seed < first + SEEDS_PER_TEST; seed++) {
      const { lost, doubled, problems } = await new World(seed).runThenHeal();
      expect({ seed, lost, doubled, problems }).toEqual({
        seed,
        lost: [],
        doubled: [],
        problems: [],
      });
    }
  },
  120_000,
);

test('a seed replays exactly, whatever the process has allocated before', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const first = await new World(seed).runThenHeal();
    expect(first.keys.length).toBeGreaterThan(10);
    Buffer.allocUnsafe(seed * 100);
    expect(await new World(seed).runThenHeal()).toEqual(first);
  }
}, 120_000);

test.each(SAFEGUARDS)(
  'without %s, records are doubled',
  async (safeguard) => {
    let doubled = 0;
    for (let seed = 0; seed < 300 && doubled === 0; seed++) {
      doubled = (await new World(seed, safeguard).runThenHeal()).doubled.length;
    }
    expect(doubled).toBeGreaterThan(0);
  },
  120_000,
);
