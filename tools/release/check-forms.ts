// Runs user/job.ts, in a project that has installed Millrace, in each form that users give it.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../servers/programs.js';
import { check } from './checklist.js';
import type { JobRunner } from './job-runner.js';
import { nodes, tools } from './toolbox.js';
import type { Settings } from './user/job.js';

export interface Project {
  name: string;
  directory: string;
  /** What comes before `core` in an import. */
  scope: '@millrace/' | 'millrace/';
  /** Where its bundle runs: a folder that has the libraries which a bundle cannot hold. */
  deployment: string;
}

const STRICT = ['--strict', '--target', 'es2022', '--types', 'node'];
const REQUIRE_BANNER =
  "import { createRequire as _cr } from 'node:module'; const require = _cr(import.meta.url);";

export async function checkForms(project: Project, jobs: JobRunner): Promise<void> {
  const { name, directory, scope, deployment } = project;
  await writeProgram(project);
  const tsc = (compiler: string, args: string[]): Promise<Buffer> =>
    run(process.execPath, [compiler, ...STRICT, ...args], { cwd: directory, timeoutMs: 600_000 });
  await check(`${name}: TypeScript 6, nodenext`, () =>
    tsc(tools.tsc6, ['--module', 'nodenext', 'job.mts', 'job.cts']),
  );
  await check(`${name}: TypeScript 5, commonjs`, () =>
    tsc(tools.tsc5, ['--module', 'commonjs', '--esModuleInterop', '--noEmit', 'job.cts']),
  );

  const onEachNode = async (
    form: string,
    args: string[],
    cwd: string,
    settings?: Partial<Settings>,
  ): Promise<void> => {
    for (const [version, node] of Object.entries(nodes)) {
      await check(`${name}: ${form} on ${version}`, () => jobs.run(node, args, cwd, settings));
    }
  };
  await onEachNode('ESM', ['main.mjs'], directory);
  await onEachNode('CommonJS', ['main.cjs'], directory);
  await onEachNode('Jest', [tools.jest, '--no-watchman', '--testTimeout=300000'], directory);

  const bundle = (entry: string, output: string, ...flags: string[]): Promise<Buffer> =>
    run(tools.esbuild, [entry, '--bundle', '--platform=node', `--outfile=${output}`, ...flags], {
      cwd: directory,
    });
  const workerFile = join(deployment, `${name}-worker.js`);
  const bundled = join(deployment, `${name}.js`);
  const bare = `${directory}-bare`;
  const isBundled = await check(`${name}: esbuild`, async () => {
    await mkdir(bare);
    await bundle('main.mjs', bundled);
    await bundle(`${scope}query/worker`, workerFile);
    await bundle(
      'main.mjs',
      join(bare, 'main.mjs'),
      '--format=esm',
      `--banner:js=${REQUIRE_BANNER}`,
    );
  });
  if (!isBundled) return;
  await onEachNode('bundle', [bundled], deployment, { workerFile });
  await onEachNode('ESM bundle with no node_modules', ['main.mjs'], bare, { isBare: true });
}

async function writeProgram({ directory, scope }: Project): Promise<void> {
  const source = await readFile(new URL('user/job.ts', import.meta.url), 'utf8');
  const job = source.replaceAll('@millrace/', scope);
  const files = {
    'job.mts': job,
    'job.cts': job,
    'main.mjs': "import { runJob } from './job.mjs'; runJob();",
    'main.cjs': "require('./job.cjs').runJob();",
    'job.test.js': "test('the job', require('./job.cjs').runJob);",
  };
  for (const [file, text] of Object.entries(files)) await writeFile(join(directory, file), text);
}
