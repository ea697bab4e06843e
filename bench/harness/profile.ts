import { readFile } from 'node:fs/promises';
import type { Profiler } from 'node:inspector';
import { basename } from 'node:path';

const SHOWN = 25;

/** Lists the functions in which the main thread spent the most time of their own. */
export async function describeProfile(file: string): Promise<string> {
  const { nodes } = JSON.parse(await readFile(file, 'utf8')) as Profiler.Profile;
  const samplesByFunction = new Map<string, number>();
  let busySamples = 0;
  for (const { callFrame, hitCount = 0 } of nodes) {
    const { functionName, url, lineNumber } = callFrame;
    if (functionName === '(idle)') continue;
    const place = url ? ` ${basename(url)}:${lineNumber + 1}` : '';
    const name = (functionName || '(anonymous)') + place;
    samplesByFunction.set(name, (samplesByFunction.get(name) ?? 0) + hitCount);
    busySamples += hitCount;
  }
  const lines = [...samplesByFunction]
    .sort(([, a], [, b]) => b - a)
    .slice(0, SHOWN)
    .map(([name, samples]) => `${((100 * samples) / busySamples).toFixed(1).padStart(6)}% ${name}`);
  return `Self time on the main thread, idle time left out (${file}):\n${lines.join('\n')}\n`;
}
