import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const START_TIMEOUT_MS = 180_000;

const children = new Set<ChildProcess>();
const directories = new Set<string>();

// So that a run that fails or is interrupted leaves nothing behind.
process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  for (const directory of directories) removeDirectory(directory);
});

/** A folder that lasts until `removeDirectory`, or until this process exits. */
export function temporaryDirectory(name: string): string {
  const directory = mkdtempSync(join(tmpdir(), `millrace-${name}-`));
  directories.add(directory);
  return directory;
}

export function removeDirectory(directory: string): void {
  directories.delete(directory);
  rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
}

/** Kills `child` when this process exits. */
export function adopt<Child extends ChildProcess>(child: Child): Child {
  children.add(child);
  return child.once('exit', () => children.delete(child));
}

export function hasExited(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

/** Sends the signal and waits for the process to be gone. */
export async function terminate(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (hasExited(child)) return;
  child.kill(signal);
  await once(child, 'exit');
}

export interface ServerOptions extends Pick<SpawnOptions, 'uid' | 'gid'> {
  command: string;
  args: readonly string[];
  /** Its working directory, where `server.log` takes its output. */
  directory: string;
  env?: Record<string, string>;
  /** Polled until it gives true. A throw means "not yet". */
  isReady(readLog: () => string): boolean | Promise<boolean>;
}

export async function startServerProcess(options: ServerOptions): Promise<ChildProcess> {
  const { command, args, directory, env, uid, gid } = options;
  const logFile = join(directory, 'server.log');
  const readLog = (): string => readFileSync(logFile, 'utf8');
  const log = openSync(logFile, 'w');
  const child = spawn(command, args, {
    cwd: directory,
    env: { ...process.env, ...env },
    stdio: ['ignore', log, log],
    uid,
    gid,
  });
  closeSync(log);
  await once(child, 'spawn');
  adopt(child);

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!hasExited(child) && Date.now() < deadline) {
    const probe = async (): Promise<boolean> => options.isReady(readLog);
    if (await probe().catch(() => false)) return child;
    await sleep(200);
  }
  await terminate(child, 'SIGKILL');
  throw new Error(`${command} did not start. Its log ends:\n${readLog().slice(-3000)}`);
}

export interface RunningServer<Address> {
  address: Address;
  stop(): Promise<void>;
}
