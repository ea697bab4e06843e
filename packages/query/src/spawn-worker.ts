// Lies beside the worker's entry, in the source as in the built package.

import { dirname, extname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { WorkerSetup } from './threads/messages.js';

/** Throws, or gives a worker that fails, where a bundler has left the worker's file behind. */
export function spawnWorker(workerData: WorkerSetup, given: string | URL | undefined): Worker {
  const file = given ?? ownWorkerFile();
  // The host's flags may preload agents, or name a script of its own.
  const options = { workerData, execArgv: [], name: 'millrace-query' };
  if (typeof file !== 'string' || !file.endsWith('.ts')) return new Worker(file, options);
  const url = JSON.stringify(pathToFileURL(file).href);
  const runWithTsx = `import('tsx/esm/api').then((tsx) => (tsx.register(), import(${url})))`;
  return new Worker(runWithTsx, { ...options, eval: true });
}

function ownWorkerFile(): string {
  // Not `new URL(name, import.meta.url)`, which bundlers would try to follow.
  const here = fileURLToPath(import.meta.url);
  return join(dirname(here), `query-worker${extname(here)}`);
}
