// `npm run bench`: runs the suites in bench/suites and prints their results as Markdown.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '../tools/servers/programs.js';
import { reuseOrStartServers } from '../tools/servers/start-servers.js';
import { repositoryRoot } from '../tools/servers/worker.js';
import { jobMarkdown } from './harness/markdown.js';
import { parseOptions, USAGE, type Options } from './harness/options.js';
import { describeProfile } from './harness/profile.js';
import { runJob, type JobResult, type RunSettings } from './harness/run-job.js';
import type { Job, Suite } from './harness/suite.js';

const suitesDirectory = join(import.meta.dirname, 'suites');
const resultsDirectory = join(repositoryRoot, '.cache', 'bench');

const suiteFile = (name: string): string => join(suitesDirectory, name, 'suite.ts');

function chooseSuites(wanted: string[]): string[] {
  const known = readdirSync(suitesDirectory).filter((name) => existsSync(suiteFile(name)));
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no suite ${unknown}. Choose from: ${known.join(', ')}.`);
  return wanted.length > 0 ? wanted : known;
}

function chooseJobs({ jobs }: Suite, { only, contender, profile }: Options): Job[] {
  const contains = (name: string, part: string): boolean =>
    name.toLowerCase().includes(part.toLowerCase());
  return jobs
    .map((job) => ({
      ...job,
      contenders: job.contenders.filter(
        ({ name, ours }) => contains(name, contender) && (ours || !profile),
      ),
    }))
    .filter((job) => contains(job.name, only) && job.contenders.length > 0);
}

function describeMachine(nodeVersion: string): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model ?? process.arch}`;
  return `Node ${nodeVersion} on ${process.platform}, ${processor}, ${memory}`;
}

function fail(subject: string, error: unknown): void {
  console.error(`${subject} failed:`, error);
  process.exitCode = 1;
}

async function runSuite(jobs: Job[], settings: RunSettings): Promise<JobResult[]> {
  const results: JobResult[] = [];
  for (const job of jobs) {
    try {
      const result = await runJob(job, settings);
      results.push(result);
      console.log(jobMarkdown(result));
      for (const { profileFile, skipped } of result.contenders) {
        if (profileFile && !skipped) console.log(await describeProfile(profileFile));
      }
    } catch (error) {
      fail(job.name, error);
    }
  }
  return results;
}

async function main(options: Options): Promise<void> {
  const { scale, runs, profile } = options;
  const names = chooseSuites(options.suites);
  const version = String(await run(options.node, ['-p', 'process.versions.node'])).trim();
  const machine = describeMachine(version);
  mkdirSync(resultsDirectory, { recursive: true });
  const buildDirectory = mkdtempSync(join(resultsDirectory, 'build-'));
  // A profile's line numbers point into the compiled code, so that stays.
  if (!profile) process.on('exit', () => rmSync(buildDirectory, { recursive: true, force: true }));
  const settings: RunSettings = {
    scale,
    runs,
    node: { path: options.node, version },
    buildDirectory,
    profileDirectory: profile ? buildDirectory : undefined,
    log: console.error,
  };

  // Before the suites are loaded, as they may read the servers' addresses at once.
  const { failures, stop } = await reuseOrStartServers();
  const suites: Record<string, JobResult[]> = {};
  try {
    console.log(`${machine}. Scale ${scale}, median of ${runs}.\n`);
    for (const name of names) {
      const suite = (await import(pathToFileURL(suiteFile(name)).href)).default as Suite;
      const jobs = chooseJobs(suite, options);
      const missing = (suite.servers ?? ['kafka']).find((server) => failures[server]);
      if (jobs.length === 0) continue;
      console.log(`## ${name}\n`);
      if (missing) fail(name, `it needs the ${missing} server. ${failures[missing]}`);
      suites[name] = missing ? [] : await runSuite(jobs, settings);
    }
  } finally {
    await stop();
  }
  if (Object.keys(suites).length === 0) throw new Error('No job matches --only and --contender.');

  const file = join(resultsDirectory, `${new Date().toISOString().replaceAll(':', '-')}.json`);
  writeFileSync(file, JSON.stringify({ machine, scale, runs, suites }, null, 2));
  console.error(`Every turn is saved in ${file}`);
}

// Exiting, unlike dying of the signal, ends the child processes too.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) console.log(USAGE);
  else await main(options);
} catch (error) {
  console.error(`${(error as Error).message}\n\n${USAGE}`);
  process.exitCode = 1;
}
