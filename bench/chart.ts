// Turns the results that the benchmarks saved into a Markdown table and a chart.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { repositoryRoot } from '../tools/servers/worker.js';
import { barChart } from './harness/bar-chart.js';
import { summaryMarkdown } from './harness/markdown.js';
import type { JobResult } from './harness/run-job.js';
import { summarize } from './harness/scores.js';

const USAGE = `Usage: npx tsx bench/chart.ts <results.json>... [options]
Of two results for one job, the later file's counts.
  --draw <text>  Draws only the jobs whose name contains this. May be repeated
  --out <path>   Default: docs/images/speed.svg`;

function readJobs(file: string): JobResult[] {
  const { suites } = JSON.parse(readFileSync(file, 'utf8')) as {
    suites: Record<string, JobResult[]>;
  };
  return Object.values(suites).flat();
}

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    draw: { type: 'string', multiple: true, default: [''] },
    out: { type: 'string', default: join(repositoryRoot, 'docs', 'images', 'speed.svg') },
  },
});

const latest = new Map(files.flatMap(readJobs).map((job) => [job.name, job]));
const summaries = [...latest.values()].flatMap((job) => summarize(job) ?? []);
// A job that holds Millrace against itself shows a cost, and not a lead.
const drawn = summaries.filter(
  ({ job, rival }) =>
    !rival.startsWith('Millrace') &&
    values.draw.some((part) => job.toLowerCase().includes(part.toLowerCase())),
);

if (drawn.length === 0) {
  console.error(`There is no job with a rival to draw.\n\n${USAGE}`);
  process.exitCode = 1;
} else {
  writeFileSync(values.out, barChart(drawn));
  console.log(summaryMarkdown(summaries));
}
