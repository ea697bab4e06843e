import type { ContenderResult, JobResult } from './run-job.js';
import type { Report, Target } from './suite.js';

const rates: Record<string, (turn: Report) => number> = {
  wall: (turn) => (turn.records * 1000) / turn.wallMs,
  cpu: (turn) => (turn.records * 1000) / turn.cpuMs,
};

export function median(values: (number | undefined)[]): number | undefined {
  const sorted = values.filter((value) => value !== undefined).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const [low, high] = [sorted[Math.floor(middle)], sorted[Math.ceil(middle)]];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}

/** A contender's median rate (`wall`, `cpu`) or extra metric. */
export function score({ turns }: ContenderResult, metric: string): number | undefined {
  return median(turns.map(rates[metric] ?? ((turn) => turn.metrics?.[metric])));
}

/** How many times better `ours` is than the named rival, or else than the best one that ran. */
export function lead(
  job: JobResult,
  ours: ContenderResult,
  { metric, against }: Omit<Target, 'ratio'>,
): { ratio: number; rival: string } | undefined {
  const ourScore = score(ours, metric);
  const leads = job.contenders
    .filter((rival) => (against ? rival.name === against : !rival.ours))
    .flatMap((rival) => {
      const theirScore = score(rival, metric);
      if (ourScore === undefined || theirScore === undefined) return [];
      const ratio = metric in rates ? ourScore / theirScore : theirScore / ourScore;
      return [{ ratio, rival: rival.name }];
    });
  return leads.sort((a, b) => a.ratio - b.ratio)[0];
}
