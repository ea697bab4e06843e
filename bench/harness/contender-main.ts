// The process in which a TypeScript contender takes one turn.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { peakRssBytes } from './peak-rss.js';
import type { Contender, Measure, Report } from './suite.js';

export interface TurnRequest {
  bundle: string;
  exportName: string;
  input: unknown;
  profileFile?: string;
}

async function startProfiler(file: string): Promise<() => Promise<void>> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.start');
  return async () => {
    const { profile } = await session.post('Profiler.stop');
    writeFileSync(file, JSON.stringify(profile));
    session.disconnect();
  };
}

const { bundle, exportName, input, profileFile } = (await json(process.stdin)) as TurnRequest;
const exports = (await import(pathToFileURL(bundle).href)) as Record<string, Contender<unknown>>;
const contender = exports[exportName];
if (!contender) throw new Error(`The contender's module has no export named ${exportName}.`);

let wallMs = 0;
let cpuMs = 0;
const measure: Measure = async (work) => {
  const stopProfiler = profileFile ? await startProfiler(profileFile) : undefined;
  const cpuBefore = process.cpuUsage();
  const startedAt = performance.now();
  const result = await work();
  wallMs += performance.now() - startedAt;
  const { user, system } = process.cpuUsage(cpuBefore);
  cpuMs += (user + system) / 1000;
  await stopProfiler?.();
  return result;
};

const report: Report = {
  ...(await contender(input, measure)),
  wallMs,
  cpuMs,
  // On Linux, maxRSS starts from the parent's peak.
  peakRssBytes: peakRssBytes(process.pid) ?? process.resourceUsage().maxRSS * 1024,
};
console.log(`\n${JSON.stringify(report)}`);
