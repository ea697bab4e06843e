import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { inspect, isDeepStrictEqual } from 'node:util';
import { bundle } from './bundle.js';
import type { TurnRequest } from './contender-main.js';
import type { Job, JobContext, Report, Target, TurnOutput } from './suite.js';
import { takeTurn } from './take-turn.js';

export interface RunSettings {
  scale: number;
  runs: number;
  /** The Node that TypeScript contenders run under. */
  node: { path: string; version: string };
  /** For compiled contenders. */
  buildDirectory: string;
  /** Where CPU profiles go, if they are wanted. */
  profileDirectory?: string;
  log(line: string): void;
}

export interface ContenderResult {
  name: string;
  ours: boolean;
  /** Why it took no turn. */
  skipped?: string;
  turns: Report[];
  profileFile?: string;
}

export interface JobResult {
  name: string;
  targets: Target[];
  contenders: ContenderResult[];
}

type AnyContender = Job['contenders'][number];

/** Gives each contender its turns, interleaved so that a noisy spell hits all alike. */
export function runJob(job: Job, settings: RunSettings): Promise<JobResult> {
  return withCleanUp(settings.scale, async (jobContext) => {
    const all = await Promise.all(job.contenders.map((each) => prepare(job, each, settings)));
    const entrants = all.filter(({ result }) => !result.skipped);
    const input = await job.setup(jobContext);
    const outputs: TurnOutput[] = [];

    for (let round = 0; round < settings.runs; round++) {
      // Each round starts with another contender, so that none always meets a cold server.
      const first = round % entrants.length;
      for (const { result, run } of [...entrants.slice(first), ...entrants.slice(0, first)]) {
        await withCleanUp(settings.scale, async (turnContext) => {
          const turnInput = job.beforeTurn ? await job.beforeTurn(input, turnContext) : input;
          const report = await run(turnInput);
          const output = job.readOutput ? await job.readOutput(turnInput, report) : report.output;
          outputs.push({ contender: result.name, records: report.records, output });
          result.turns.push(report);
          const times = `${report.wallMs.toFixed(0)} ms, ${report.cpuMs.toFixed(0)} ms CPU`;
          settings.log(`${job.name}, turn ${round + 1}, ${result.name}: ${times}`);
        });
      }
    }

    if (job.check) await job.check(outputs, input);
    else assertAgreement(outputs);
    return { name: job.name, targets: job.targets ?? [], contenders: all.map((e) => e.result) };
  });
}

async function prepare(
  job: Job,
  contender: AnyContender,
  { node, buildDirectory, profileDirectory }: RunSettings,
): Promise<{ result: ContenderResult; run(input: unknown): Promise<Report> }> {
  const { name, ours = false, skip } = contender;
  const result: ContenderResult = { name, ours, skipped: skip, turns: [] };
  if ('command' in contender) {
    return { result, run: async (input) => takeTurn(name, await contender.command(input)) };
  }

  const { module, export: exportName = 'default', minNodeVersion = 0 } = contender;
  if (parseInt(node.version) < minNodeVersion) result.skipped ??= `needs Node ${minNodeVersion}`;
  if (profileDirectory) {
    const fileName = `${job.name} ${name}`.toLowerCase().replaceAll(/\W+/g, '-');
    result.profileFile = join(profileDirectory, `${fileName}.cpuprofile`);
  }
  const compile = async (source: URL): Promise<string> =>
    result.skipped ? '' : bundle(source, await mkdtemp(join(buildDirectory, 'module-')));
  const main = await compile(new URL('./contender-main.ts', import.meta.url));
  const request = { bundle: await compile(module), exportName, profileFile: result.profileFile };
  const command = [node.path, ...(contender.nodeOptions ?? []), main];
  return {
    result,
    run: (input) =>
      takeTurn(name, command, JSON.stringify({ ...request, input } satisfies TurnRequest)),
  };
}

function assertAgreement(outputs: TurnOutput[]): void {
  const [first] = outputs;
  if (!first) return;
  if (first.output === undefined) {
    throw new Error('Nothing to compare: report an output, or give the job readOutput or check.');
  }
  const odd = outputs.find(
    ({ records, output }) => records !== first.records || !isDeepStrictEqual(output, first.output),
  );
  if (odd) throw new Error(`Outputs differ:\n${inspect([first, odd], { depth: 5 })}`);
}

async function withCleanUp<Result>(
  scale: number,
  work: (context: JobContext) => Promise<Result>,
): Promise<Result> {
  const deferred: (() => unknown)[] = [];
  try {
    return await work({ scale, defer: (cleanUp) => void deferred.unshift(cleanUp) });
  } finally {
    for (const cleanUp of deferred) {
      // One failure must neither skip the others nor hide the error that ended the work.
      await Promise.resolve().then(cleanUp).catch(console.error);
    }
  }
}
