import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { adopt } from '../../tools/servers/server-process.js';
import { peakRssBytes } from './peak-rss.js';
import type { Report } from './suite.js';

const TURN_TIMEOUT_MS = 15 * 60_000;

/** Runs one contender's process to its end, and reads the report that it printed. */
export async function takeTurn(name: string, command: string[], input = ''): Promise<Report> {
  const [program = '', ...args] = command;
  const child = adopt(
    spawn(program, args, {
      stdio: ['pipe', 'pipe', 'inherit'],
      timeout: TURN_TIMEOUT_MS,
      killSignal: 'SIGKILL',
    }),
  );
  // A contender that dies before reading its input is reported by its exit code.
  child.stdin.on('error', () => undefined).end(input);

  let sampledPeak: number | undefined;
  const sampler = setInterval(() => {
    sampledPeak = (child.pid && peakRssBytes(child.pid)) ?? sampledPeak;
  }, 100);
  const [printed] = await Promise.all([text(child.stdout), once(child, 'close')]).finally(() =>
    clearInterval(sampler),
  );
  if (child.exitCode !== 0) {
    throw new Error(`${name} ended with ${child.signalCode ?? `code ${child.exitCode}`}.`);
  }

  const line = printed.split('\n').findLast((each) => /^\{.*"wallMs"/.test(each));
  if (!line) throw new Error(`${name} printed no report. Its output ends:\n${printed.slice(-500)}`);
  const report = JSON.parse(line) as Report;
  if (!((report.records > 0 || report.isIdle) && report.wallMs > 0 && report.cpuMs > 0)) {
    throw new Error(`${name} must report records, wallMs and cpuMs above zero, not ${line}`);
  }
  return { peakRssBytes: sampledPeak, ...report };
}
