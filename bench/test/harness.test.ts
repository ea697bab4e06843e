import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { jobMarkdown } from '../harness/markdown.js';
import { parseOptions } from '../harness/options.js';
import { describeProfile } from '../harness/profile.js';
import { runJob } from '../harness/run-job.js';

const buildDirectory = mkdtempSync(join(tmpdir(), 'millrace-bench-'));
afterAll(() => rmSync(buildDirectory, { recursive: true }));

const node = { path: process.execPath, version: process.versions.node };
const settings = { scale: 1, runs: 1, node, buildDirectory, log() {} };
const module = new URL('./contenders/sum.ts', import.meta.url);
const contender = (name) => ({ name, module, export: name });
const job = (...contenders) => ({ name: 'Sum', setup: () => 20_000_000, contenders });

test('interleaves modules and commands, and cleans up after each turn', async () => {
  const steps = [];
  const output = { sum: 199_999_990_000_000, loaded: 'function' };
  const report = JSON.stringify({ records: 20_000_000, wallMs: 1, cpuMs: 1, output });
  const result = await runJob(
    {
      ...job(
        contender('right'),
        { name: 'command', command: () => ['echo', report] },
        { ...contender('wrong'), minNodeVersion: 999 },
      ),
      beforeTurn: (count, { defer }) => (defer(() => steps.push('clean')), count),
    },
    { ...settings, runs: 2, log: (line) => steps.push(/(\w+):/.exec(line)[1]) },
  );
  expect(steps.join(' ')).toBe('right clean command clean command clean right clean');
  expect(result.contenders.map(({ turns }) => turns.length)).toEqual([2, 2, 0]);
  expect(jobMarkdown(result)).toContain('wrong skipped: needs Node 999');
});

test('fails a job whose outputs differ', async () => {
  const run = runJob(job(contender('right'), contender('wrong')), settings);
  await expect(run).rejects.toThrow('Outputs differ');
});

test('fails a contender that measured nothing', async () => {
  await expect(runJob(job(contender('untimed')), settings)).rejects.toThrow('above zero');
});

test('a profile names the function that did the work', async () => {
  const profiled = { ...settings, profileDirectory: buildDirectory };
  const { contenders } = await runJob(job(contender('right')), profiled);
  expect(await describeProfile(contenders[0].profileFile)).toContain('sumBelow');
});

test('holds medians against the best rival for each metric', () => {
  const turn = (wallMs, cpuMs, p99Ms) => ({ records: 1000, wallMs, cpuMs, metrics: { p99Ms } });
  const markdown = jobMarkdown({
    name: 'Job',
    targets: [
      { metric: 'wall', ratio: 2 },
      { metric: 'cpu', ratio: 5 },
      { metric: 'cpu', ratio: 5, against: 'a' },
      { metric: 'p99Ms', ratio: 1 },
    ],
    contenders: [
      { name: 'us', ours: true, turns: [turn(1, 1, 4), turn(900, 900, 4), turn(100, 100, 4)] },
      { name: 'a', turns: [turn(200, 800, 2)] },
      { name: 'b', turns: [turn(500, 400, 8)] },
    ],
  });
  expect(markdown).toContain('| us | 1,000 | 10,000 | 10,000 |  | 2.00x | 4.00x | 4 |');
  expect(markdown).toContain('wall time: 2.00x a; target 2x met');
  expect(markdown).toContain('client CPU: 4.00x b; target 5x **missed**');
  expect(markdown).toContain('client CPU: 8.00x a; target 5x met');
  expect(markdown).toContain('p99Ms: 0.50x a; target 1x **missed**');
});

test.each(['--scale=0', '--scale=big', '--runs=1.5', '--unknown'])('refuses %s', (option) => {
  expect(() => parseOptions([option])).toThrow(option.split('=')[0]);
});
