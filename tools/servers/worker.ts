import { spawn, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { adopt, terminate } from './server-process.js';

export const repositoryRoot = fileURLToPath(new URL('../..', import.meta.url));

export interface Worker {
  readonly child: ChildProcess;
  /** Its stdout and stderr so far. */
  output(): string;
  /** Its exit code, or the signal that ended it, once all its output is in. */
  readonly exited: Promise<number | NodeJS.Signals>;
  /** Rejects if the worker exits without having printed a match. */
  waitForOutput(pattern: RegExp): Promise<RegExpExecArray>;
  /** Sends the signal, by default SIGKILL, and waits for the process to be gone. */
  kill(signal?: NodeJS.Signals): Promise<void>;
}

export interface WorkerOptions {
  args?: readonly string[];
  /** Added to this process's environment; `undefined` removes a variable. */
  env?: NodeJS.ProcessEnv;
  nodeOptions?: readonly string[];
  cwd?: string;
}

/** Runs a TypeScript file as one process, with no wrapper that would take its signals. */
export function spawnWorker(file: string | URL, options: WorkerOptions = {}): Worker {
  const { args = [], nodeOptions = [], env, cwd } = options;
  const path = file instanceof URL ? fileURLToPath(file) : file;
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  const child = adopt(
    spawn(process.execPath, [...nodeOptions, '--import', tsx, path, ...args], {
      cwd,
      env: {
        ...process.env,
        ...env,
        TSX_TSCONFIG_PATH: join(repositoryRoot, 'tsconfig.base.json'),
      },
    }),
  );

  let output = '';
  let closed = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => (output += text));
  }
  const exited = new Promise<number | NodeJS.Signals>((resolve) => {
    child.on('close', (code, signal) => {
      closed = true;
      resolve(signal ?? Number(code));
    });
  });

  return {
    child,
    exited,
    output: () => output,
    kill: (signal = 'SIGKILL') => terminate(child, signal),
    async waitForOutput(pattern) {
      for (;;) {
        const match = pattern.exec(output);
        if (match) return match;
        if (closed) throw new Error(`${path} exited without printing ${pattern}:\n${output}`);
        await sleep(20);
      }
    },
  };
}
