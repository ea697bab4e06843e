import type { ContenderResult, JobResult } from './run-job.js';
import { lead, median, score, type Summary } from './scores.js';

const metricLabels: Record<string, string> = { wall: 'wall time', cpu: 'client CPU' };

const figure = (value: number | undefined, unit = ''): string =>
  value === undefined ? '' : value.toLocaleString('en-US', { maximumSignificantDigits: 3 }) + unit;

// Rounded down, so that a missed target never reads as a met one.
export const times = (ratio: number | undefined, digits = 2): string =>
  ratio === undefined
    ? ''
    : `${(Math.floor(ratio * 10 ** digits) / 10 ** digits).toFixed(digits)}x`;

const tableOf = (rows: string[][]): string =>
  rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** A job's medians as a table, then how it stands against its targets. */
export function jobMarkdown(job: JobResult): string {
  const ran = job.contenders.filter(({ skipped }) => !skipped);
  const extraMetrics = new Set(
    ran.flatMap(({ turns }) => turns.flatMap((turn) => Object.keys(turn.metrics ?? {}))),
  );
  const ratio = (metric: string) => (each: ContenderResult) =>
    each.ours ? times(lead(job, each, { metric })?.ratio) : '';
  const columns: Record<string, (each: ContenderResult) => string> = {
    Contender: ({ name }) => name,
    Records: ({ turns }) => median(turns.map((t) => t.records))?.toLocaleString('en-US') ?? '',
    'Records/s': (each) => figure(score(each, 'wall')),
    'Records/CPU-s': (each) => figure(score(each, 'cpu')),
    'Peak RSS': ({ turns }) =>
      figure(median(turns.map((turn) => turn.peakRssBytes && turn.peakRssBytes / 1e6)), ' MB'),
    'Wall vs best rival': ratio('wall'),
    'CPU vs best rival': ratio('cpu'),
  };
  for (const metric of extraMetrics) columns[metric] = (each) => figure(score(each, metric));

  const rows = [
    Object.keys(columns),
    Object.keys(columns).map((_, index) => (index === 0 ? '---' : '---:')),
    ...ran.map((each) => Object.values(columns).map((cell) => cell(each))),
  ];
  const notes = [
    ...ran.filter(({ ours }) => ours).flatMap((ours) => verdicts(job, ours)),
    ...job.contenders.flatMap(({ name, skipped }) =>
      skipped ? `${name} skipped: ${skipped}` : [],
    ),
  ];
  const table = tableOf(rows);
  const list = notes.map((note) => `- ${note}`).join('\n');
  return `${[`### ${job.name}`, table, list].filter(Boolean).join('\n\n')}\n`;
}

/** A row for each job. */
export function summaryMarkdown(summaries: readonly Summary[]): string {
  return tableOf([
    ['Job', 'Rival', 'Wall', 'CPU', 'Target'],
    ['---', '---', '---:', '---:', '---'],
    ...summaries.map(({ job, rival, wall, cpu, targets }) => [
      job,
      rival,
      times(wall, 1),
      times(cpu, 1),
      targetsText(targets),
    ]),
  ]);
}

function targetsText(targets: Summary['targets']): string {
  // One ratio for both columns, and met, needs no more words.
  const [first, second] = targets;
  const isPlain = targets.every(
    ({ metric, ratio, against, reached = 0 }) =>
      metric in metricLabels && !against && ratio === first?.ratio && reached >= ratio,
  );
  return isPlain && second ? figure(second.ratio, 'x') : targets.map(targetText).join(', ');
}

function targetText({ metric, ratio, against, reached }: Summary['targets'][number]): string {
  const isRate = metric in metricLabels;
  const name = metric === 'cpu' ? 'CPU' : metric;
  const target = `${figure(ratio, 'x')} ${name}${against ? ` against ${against}` : ''}`;
  if (reached === undefined) return `${target} (not measured)`;
  // The other columns do not show how these came out.
  const shown = against || !isRate ? `${target} (${times(reached)})` : target;
  return reached >= ratio ? shown : `${shown} **missed**`;
}

function verdicts(job: JobResult, ours: ContenderResult): string[] {
  return job.targets.map((target) => {
    const subject = `${ours.name}, ${metricLabels[target.metric] ?? target.metric}`;
    const found = lead(job, ours, target);
    if (!found) return `${subject}: no rival's figure to hold the ${target.ratio}x target against`;
    const verdict = found.ratio >= target.ratio ? 'met' : '**missed**';
    return `${subject}: ${times(found.ratio)} ${found.rival}; target ${target.ratio}x ${verdict}`;
  });
}
