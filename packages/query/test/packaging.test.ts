import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';

const run = promisify(execFile);
const root = join(import.meta.dirname, '../../..');
const { build } = createRequire(join(root, 'bench/package.json'))('esbuild');
let project = '';

/** Builds a package by its own script, without its types, into the project's node_modules. */
async function install(name) {
  const source = join(root, 'packages', name);
  const target = join(project, 'node_modules/@millrace', name);
  const manifest = await readFile(join(source, 'package.json'), 'utf8');
  const { scripts, dependencies = {} } = JSON.parse(manifest);
  const args = [
    ...scripts.build.split(' ').slice(1),
    '--no-dts',
    '--out-dir',
    join(target, 'dist'),
  ];
  await run(join(root, 'node_modules/.bin/tsup'), args, { cwd: source });
  await writeFile(join(target, 'package.json'), manifest);
  for (const dependency of Object.keys(dependencies).filter(
    (one) => !one.startsWith('@millrace'),
  )) {
    const link = join(target, 'node_modules', dependency);
    await mkdir(dirname(link), { recursive: true });
    await symlink(await realpath(join(source, 'node_modules', dependency)), link);
  }
}

const PROGRAM = `
(async () => {
  const transport = new MemoryTransport();
  transport.createTopic('t');
  transport.produce('t', ['{"n":1}', '{"n":2}']);
  const engine = new QueryEngine({ transport, workers: 1, workerMinRecords: 1, workerFile: process.argv[2] });
  const server = await serveQueries({ engine, topic: 't' });
  const { count } = await engine.run('t', { type: 'count', term: { n: 2 } });
  await server.close();
  await engine.close();
  console.log(JSON.stringify({ count, ...engine.stats() }));
})();`;

beforeAll(async () => {
  project = await mkdtemp(join(tmpdir(), 'millrace-query-'));
  for (const name of ['uri', 'core', 'query']) await install(name);
  const imports = [
    ['{ MemoryTransport }', '@millrace/core'],
    ['{ QueryEngine, serveQueries }', '@millrace/query'],
  ];
  const write = (file, line) =>
    writeFile(join(project, file), imports.map(line).join('') + PROGRAM);
  await write('main.mjs', ([names, from]) => `import ${names} from '${from}';`);
  await write('main.cjs', ([names, from]) => `const ${names} = require('${from}');`);
  await build({
    absWorkingDir: project,
    entryPoints: { main: 'main.mjs', worker: '@millrace/query/worker' },
    outdir: 'bundle',
    bundle: true,
    platform: 'node',
    loader: { '.node': 'copy' },
  });
}, 240_000);

afterAll(() => rm(project, { recursive: true, force: true }));

/** Resolves only if the program exits by itself. */
const resultOf = async (...args) =>
  JSON.parse((await run(process.execPath, args, { cwd: project })).stdout);

test.each([
  ['as ESM', ['main.mjs']],
  ['as CommonJS', ['--no-experimental-require-module', 'main.cjs']],
  ['in a bundle that names its worker file', ['bundle/main.js', './bundle/worker.js']],
])('the built package uses worker threads %s', async (_how, args) => {
  expect(await resultOf(...args)).toMatchObject({ count: 1, recordsOnWorkers: 2 });
});

test.each([
  ['names none', []],
  ['names one that is missing', ['./nowhere.js']],
])('a bundle that %s answers on its main thread', async (_how, args) => {
  expect(await resultOf('bundle/main.js', ...args)).toMatchObject({
    count: 1,
    recordsOnWorkers: 0,
    workerFailure: expect.any(String),
  });
});
