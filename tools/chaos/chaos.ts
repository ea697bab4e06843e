import { setTimeout as sleep } from 'node:timers/promises';
import { windUp, type Evidence } from './evidence.js';
import { dealFaults, FAULTS, MEMBERS, spoilStore, takeNext, type Fault } from './faults.js';
import type { GracefulStop } from './graceful-stop.js';
import type { Journal } from './journal.js';
import { until } from './patience.js';
import { withScene, type Scene, type SceneOptions } from './scene.js';

export interface ChaosOptions extends SceneOptions {
  faults: number;
  /** Then no further fault is injected, and the audit begins. */
  maxMinutes?: number;
  /** Default: all. */
  kinds?: readonly Fault[];
  onRecovery?: (recovery: Recovery) => void;
}

export interface Recovery {
  /** Counted from 1. */
  fault: number;
  kind: string;
  /** From the fault's end until a newer record is through everything, in every partition. */
  resumedMs: number;
  /** Who was last. */
  slowest: string;
  /** A broker was on its way back, so leaders and coordinators may have moved meanwhile. */
  overlapped: boolean;
}

export interface ChaosOutcome {
  recoveries: Recovery[];
  gracefulStops: GracefulStop[];
  evidence: Evidence;
  counts: Journal['counts'];
  problems: string[];
}

export function runChaos(options: ChaosOptions): Promise<ChaosOutcome> {
  return withScene(3, options, async (scene) => {
    const { crew, journal, gracefulStops } = scene;
    const recoveries: Recovery[] = [];
    try {
      await crew.hire('writer');
      for (let i = 0; i < MEMBERS; i++) await crew.hire('member');
      await resumption(journal, Date.now());
      if (options.sabotage) await spoilStore(scene, 200);
      const dealt = dealFaults(scene.random, options.kinds ?? FAULTS, options.faults);
      const deadline = Date.now() + (options.maxMinutes ?? Infinity) * 60_000;
      for (let next; Date.now() < deadline && (next = takeNext(dealt, scene));) {
        const recovery = { fault: recoveries.length + 1, ...(await survive(scene, next)) };
        recoveries.push(recovery);
        options.onRecovery?.(recovery);
      }
    } catch (error) {
      journal.problems.add(`At fault ${recoveries.length + 1}: ${(error as Error).message}`);
    }
    const evidence = await windUp(scene);
    const problems = [...journal.problems, ...gracefulStops.flatMap(problemsOf)];
    return { recoveries, gracefulStops, evidence, counts: journal.counts, problems };
  });
}

async function survive(
  scene: Scene,
  { kind, inject, needsAllBrokers }: Fault,
): Promise<Omit<Recovery, 'fault'>> {
  // Else each fault would strike at the same step, just after a segment is stored.
  await sleep(scene.random.between(0, 500));
  const overlapped = !needsAllBrokers && scene.brokers.isMending;
  const { endsAt = Date.now(), afterwards } = await inject(scene);
  try {
    const slowest = await resumption(scene.journal, endsAt);
    return { kind, resumedMs: Date.now() - endsAt, slowest, overlapped };
  } finally {
    await afterwards?.();
  }
}

async function resumption(journal: Journal, time: number): Promise<string> {
  const laggards = journal.laggardsSince(time);
  let slowest = '';
  await until(
    () => `${slowest} to resume`,
    () => {
      const names = laggards();
      if (names.length > 0) slowest = names.join(', ');
      return names.length === 0;
    },
  );
  return slowest;
}

function problemsOf({ disturbed, repeated, takenFromOthers }: GracefulStop): string[] {
  if (disturbed || repeated + takenFromOthers === 0) return [];
  return [
    `A graceful stop caused ${repeated} repeats, and cost others ${takenFromOthers} partitions`,
  ];
}
