import { Random } from '../simulation/random.js';
import { Brokers } from './brokers.js';
import { Crew } from './crew.js';
import type { GracefulStop } from './graceful-stop.js';
import { Journal } from './journal.js';
import { setStage, type Stage } from './stage.js';
import type { Report } from './workload/plan.js';

export interface SceneOptions {
  seed: number;
  /** Breaks the producer, the consumer and the store, so that the audit has to fail. */
  sabotage?: boolean;
  onReport?: (worker: string, report: Report) => void;
}

/** All that a fault can act on. */
export interface Scene {
  readonly stage: Stage;
  readonly brokers: Brokers;
  readonly crew: Crew;
  readonly journal: Journal;
  readonly random: Random;
  readonly gracefulStops: GracefulStop[];
}

export async function withScene<Result>(
  brokerCount: number,
  { seed, sabotage = false, onReport }: SceneOptions,
  play: (scene: Scene) => Promise<Result>,
): Promise<Result> {
  const stage = await setStage(brokerCount);
  const journal = new Journal();
  if (onReport) journal.listeners.add(onReport);
  const crew = new Crew(journal, { ...stage.addresses, sabotage });
  const brokers = new Brokers(stage.cluster);
  try {
    return await play({
      stage,
      brokers,
      crew,
      journal,
      random: new Random(seed),
      gracefulStops: [],
    });
  } finally {
    await crew.close();
    await stage.close();
  }
}
