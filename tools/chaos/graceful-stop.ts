import type { Scene } from './scene.js';
import { until } from './patience.js';
import { PARTITIONS, READERS, type Report } from './workload/plan.js';

export interface GracefulStop {
  /** A request timed out meanwhile, as on an overloaded machine, which may rightly cause repeats. */
  disturbed: boolean;
  /** Records handed out again, and segments offered again. */
  repeated: number;
  /** Partitions that the other members had to give up. */
  takenFromOthers: number;
  /** The longest that a partition of the others went without progress. */
  longestPauseMs: number;
}

/** Every group has spread all partitions evenly over the live members. */
export function isBalanced({ crew, journal }: Scene): boolean {
  return READERS.every((reader) => {
    const shares = crew.withRole('member').map(({ name }) => journal.partitionsOf(name, reader));
    const sizes = shares.map(({ size }) => size);
    const owned = shares.flatMap((share) => [...share]).toSorted();
    return owned.join() === PARTITIONS.join() && Math.max(...sizes) - Math.min(...sizes) <= 1;
  });
}

/** Waits out what earlier faults have left behind. */
async function calm(scene: Scene): Promise<void> {
  const { brokers, journal } = scene;
  await brokers.whole();
  await until('the groups to settle', async () => {
    if (!isBalanced(scene)) return false;
    const before = JSON.stringify(journal.counts);
    const laggards = journal.laggardsSince(Date.now());
    await until('work to flow', () => laggards().length === 0);
    return before === JSON.stringify(journal.counts) && isBalanced(scene);
  });
}

/** Stops one member. Gives a function to call once its partitions have resumed elsewhere. */
export async function stopGracefully(scene: Scene): Promise<() => GracefulStop> {
  const { crew, journal, random } = scene;
  await calm(scene);
  const leaver = random.pick(crew.withRole('member'));
  const stop = { disturbed: false, repeated: 0, takenFromOthers: 0, longestPauseMs: 0 };
  const movedAt = new Map<string, number>();
  for (const reader of READERS) {
    const theirs = PARTITIONS.filter(
      (each) => !journal.partitionsOf(leaver.name, reader).has(each),
    );
    for (const partition of theirs) movedAt.set(`${reader} ${partition}`, Date.now());
  }
  const noteProgress = (key: string): void => {
    const last = movedAt.get(key);
    if (last === undefined) return;
    stop.longestPauseMs = Math.max(stop.longestPauseMs, Date.now() - last);
    movedAt.set(key, Date.now());
  };
  const watch = (worker: string, report: Report): void => {
    if (report.type === 'consumed') noteProgress(`consumer ${report.partition}`);
    if (report.type === 'progress') noteProgress(`${report.reader} ${report.partition}`);
    if (report.type === 'retry') stop.disturbed ||= /REQUEST_TIMEOUT|UNCERTAIN/.test(report.error);
    if ((report.type === 'revoked' || report.type === 'lost') && worker !== leaver.name) {
      stop.takenFromOthers += report.partitions.length;
    }
  };
  const repeats = (): number => journal.counts.repeats + journal.counts.replays;
  const repeatsBefore = repeats();
  journal.listeners.add(watch);
  await crew.stop(leaver);
  return () => {
    journal.listeners.delete(watch);
    return { ...stop, repeated: repeats() - repeatsBefore };
  };
}
