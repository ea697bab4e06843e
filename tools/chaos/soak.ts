import { setTimeout as sleep } from 'node:timers/promises';
import { windUp, type Evidence } from './evidence.js';
import { cutReplies, hangConnections, spoilStore } from './faults.js';
import type { Journal } from './journal.js';
import { until } from './patience.js';
import { withScene, type Scene, type SceneOptions } from './scene.js';
import { median } from './statistics.js';
import type { Sample } from './workload/plan.js';

const KIB = 1024;
const MIN_SAMPLES = 9;
/** How far a median may rise by chance: with what is in flight, and what the engine compiles. */
const TOLERANCES: Sample = {
  heapBytes: 1024 * KIB,
  externalBytes: 512 * KIB,
  handles: 8,
  sockets: 4,
};

const DISTURBANCES = [
  cutReplies,
  cutReplies,
  hangConnections,
  (scene: Scene) => spoilStore(scene, 503),
  (scene: Scene) => spoilStore(scene, 'never'),
];

export interface SoakOutcome {
  samples: Sample[];
  evidence: Evidence;
  counts: Journal['counts'] & { faults: number };
  problems: string[];
}

export function runSoak(options: SceneOptions & { minutes: number }): Promise<SoakOutcome> {
  return withScene(1, options, async (scene) => {
    const { crew, journal, random } = scene;
    await crew.hire('soak');
    await until('the first records', () => journal.nextOffset('copier', 0) > 0);
    let faults = 0;
    for (const end = Date.now() + options.minutes * 60_000; Date.now() < end; faults++) {
      await sleep(random.between(5000, 15_000));
      if (crew.withRole('soak').length === 0) break;
      await random.pick(DISTURBANCES)(scene);
    }
    const evidence = await windUp(scene);
    const { samples, counts } = journal;
    const problems = [...journal.problems, ...growthIn(samples)];
    return { samples, evidence, counts: { ...counts, faults }, problems };
  });
}

/** The medians of each third of the run. The first is for warming up. */
export function thirdsOf(samples: readonly Sample[], measure: keyof Sample): number[] {
  const values = samples.map((sample) => sample[measure]);
  const size = values.length / 3;
  return [0, 1, 2].map((third) => median(values.slice(third * size, (third + 1) * size)));
}

export function growthIn(samples: readonly Sample[]): string[] {
  if (samples.length < MIN_SAMPLES) return [`${samples.length} samples are too few. Soak longer.`];
  return (Object.keys(TOLERANCES) as (keyof Sample)[]).flatMap((measure) => {
    const [, before = 0, after = 0] = thirdsOf(samples, measure);
    return after - before > TOLERANCES[measure]
      ? [`${measure} grew from ${before} to ${after}`]
      : [];
  });
}
