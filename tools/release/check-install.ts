// The last step of `npm run check-install [npm|pnpm|git|sqs|tarballs...]`: installs release/, and
// the latest commit by git, into empty projects, and uses them as users do.
import { deepStrictEqual } from 'node:assert';
import { copyFile, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { run } from '../servers/programs.js';
import { checkForms, type Project } from './check-forms.js';
import { checkTarballs } from './check-tarballs.js';
import { check } from './checklist.js';
import { startJobRunner } from './job-runner.js';
import { packageDirectories, readManifest, repositoryRoot } from './manifests.js';
import { createProject, npm, pnpm, tarballOf } from './packaging.js';
import { nodes } from './toolbox.js';

const { dependencies, devDependencies } = readManifest(repositoryRoot);
const pinned = (...names: string[]): string[] =>
  names.map((name) => `${name}@${dependencies?.[name] ?? devDependencies?.[name]}`);
const usersOwn = pinned('@aws-sdk/client-s3', '@aws-sdk/client-sqs', '@types/node');
const tarballs = packageDirectories.map(tarballOf);

const scratch = await mkdtemp(join(tmpdir(), 'millrace-install-'));
const deployment = await createProject(join(scratch, 'deployment'));

async function checkProject(
  name: string,
  scope: Project['scope'],
  install: (directory: string) => Promise<unknown>,
): Promise<void> {
  const directory = await createProject(join(scratch, name));
  if (await check(`${name}: install`, () => install(directory))) {
    await checkForms({ name, directory, scope, deployment }, jobs);
  }
}

async function checkSqsAlone(): Promise<void> {
  const directory = await createProject(join(scratch, 'sqs'));
  await check('sqs alone: installs no S3, gRPC or Parquet code', async () => {
    const needed = tarballs.filter((path) => /-(uri|core|sqs)-[^/]*$/.test(path));
    await npm(
      ['install', '--ignore-scripts', ...needed, ...pinned('@aws-sdk/client-sqs')],
      directory,
    );
    await run(process.execPath, ['-e', "require('@millrace/sqs')"], { cwd: directory });
    const lockfile = await readFile(join(directory, 'package-lock.json'), 'utf8');
    const installed = Object.keys(JSON.parse(lockfile).packages);
    deepStrictEqual(
      installed.filter((path) => /\bs3\b|grpc|parquet/.test(path)),
      [],
    );
  });
  const probe = join(directory, 'import-core.mjs');
  await copyFile(new URL('user/import-core.mjs', import.meta.url), probe);
  for (const [version, node] of Object.entries(nodes)) {
    await check(`importing core on ${version} loads no other library`, async () => {
      const times: number[] = [];
      while (times.length < 5) {
        const { ms, loaded } = JSON.parse(String(await run(node, [probe])));
        deepStrictEqual(loaded, []);
        times.push(ms);
      }
      return `${Math.min(...times).toFixed(0)} ms, the best of ${times.length}`;
    });
  }
}

const parts: Record<string, () => Promise<void>> = {
  npm: () =>
    checkProject('npm', '@millrace/', (directory) =>
      npm(['install', '--ignore-scripts', ...tarballs, ...usersOwn], directory),
    ),
  pnpm: () =>
    checkProject('pnpm', '@millrace/', (directory) =>
      pnpm(['add', '--ignore-scripts', ...tarballs, ...usersOwn], directory),
    ),
  git: () =>
    checkProject('git', 'millrace/', (directory) =>
      npm(['install', `git+${pathToFileURL(repositoryRoot).href}`, ...usersOwn], directory),
    ),
  tarballs: checkTarballs,
  sqs: checkSqsAlone,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const unknown = chosen.find((name) => !Object.hasOwn(parts, name));
if (unknown) throw new Error(`${unknown} is not one of ${Object.keys(parts).join(', ')}.`);

const libraries = pinned('@bokuweb/zstd-wasm', '@node-rs/crc32', 'lz4-napi', 'snappy');
await npm(['install', '--ignore-scripts', ...libraries], deployment);
const jobs = await startJobRunner();
try {
  await Promise.all(chosen.filter((name) => name !== 'sqs').map((name) => parts[name]?.()));
  // It times an import, so it runs alone.
  if (chosen.includes('sqs')) await checkSqsAlone();
} finally {
  await jobs.close();
}
if (process.exitCode) console.log(`The projects are kept in ${scratch}.`);
else await rm(scratch, { recursive: true });
