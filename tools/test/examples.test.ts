import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { repositoryRoot, spawnWorker } from '../servers/worker.js';

const directory = join(repositoryRoot, 'examples');
const examples = readdirSync(directory).filter((name) => /^[^.]+\.ts$/.test(name));

// Settings in the developer's shell must not send an example to a real service.
const KEPT = /^(PATH|HOME|SYSTEMROOT|AWS_EC2_METADATA_DISABLED|AWS_SDK_JS_\w+)$/i;
const cleared = Object.fromEntries(
  Object.keys(process.env)
    .filter((name) => !KEPT.test(name))
    .map((name) => [name, undefined]),
);

test.each(examples)('examples/%s runs on its defaults', { timeout: 120_000 }, async (name) => {
  const cwd = mkdtempSync(join(tmpdir(), 'millrace-example-'));
  const example = spawnWorker(join(directory, name), { cwd, env: { ...cleared, TMPDIR: cwd } });
  onTestFinished(async () => {
    await example.kill();
    rmSync(cwd, { recursive: true });
  });
  expect(await example.exited, example.output()).toBe(0);
  expect(example.output().trim()).not.toBe('');
});
