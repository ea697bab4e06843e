import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { buffer } from 'node:stream/consumers';

export function findProgram(name: string, alsoIn: readonly string[] = []): string | undefined {
  return [...(process.env.PATH ?? '').split(delimiter), ...alsoIn]
    .map((directory) => join(directory, name))
    .find((path) => existsSync(path));
}

export function requireProgram(name: string, remedy: string, alsoIn?: readonly string[]): string {
  const path = findProgram(name, alsoIn);
  if (!path) throw new Error(`${name} is not on the PATH. ${remedy}`);
  return path;
}

export interface RunOptions {
  input?: string | Uint8Array;
  cwd?: string;
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** The program is killed after this long. Default: two minutes. */
  timeoutMs?: number;
  uid?: number;
  gid?: number;
}

/** Runs a program to its end and gives its stdout. A failure carries what it printed. */
export async function run(
  command: string,
  args: readonly string[],
  { input, env, timeoutMs = 120_000, ...options }: RunOptions = {},
): Promise<Buffer> {
  const child = spawn(command, args, {
    ...options,
    env: { ...process.env, ...env },
    timeout: timeoutMs,
    killSignal: 'SIGKILL',
  });
  // A program may exit without reading its input; the exit code tells whether that was a failure.
  child.stdin.on('error', () => undefined).end(input);
  const [stdout, stderr] = await Promise.all([
    buffer(child.stdout),
    buffer(child.stderr),
    once(child, 'close'),
  ]);
  if (child.exitCode === 0) return stdout;
  const ending = child.signalCode ?? `code ${child.exitCode}`;
  const printed = `${stdout.subarray(-2000)}${stderr.subarray(-4000)}`;
  throw new Error(`${command} ${args.join(' ').slice(0, 300)} ended with ${ending}:\n${printed}`);
}
