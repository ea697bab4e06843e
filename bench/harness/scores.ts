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

/** A job in one line. Each ratio is against the rival that is best by that measure. */
export interface Summary {
  job: string;
  rival: string;
  wall: number;
  cpu: number;
  /** With the ratio that was reached, if a rival gave a figure. */
  targets: (Target & { reached?: number })[];
}

/** Nothing for a job in which no rival ran. */
export function summarize(job: JobResult): Summary | undefined {
  const ours = job.contenders.find((contender) => contender.ours);
  const [wall, cpu] = ['wall', 'cpu'].map((metric) => ours && lead(job, ours, { metric }));
  if (!ours || !wall || !cpu) return undefined;
  return {
    job: job.name,
    rival: [...new Set([wall.rival, cpu.rival])].join(' / '),
    wall: wall.ratio,
    cpu: cpu.ratio,
    targets: job.targets.map((target) => ({ ...target, reached: lead(job, ours, target)?.ratio })),
  };
}
