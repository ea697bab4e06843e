import type { ChaosOutcome, Recovery } from './chaos.js';
import { thirdsOf, type SoakOutcome } from './soak.js';
import { median } from './statistics.js';
import type { Sample } from './workload/plan.js';

const RESUME_LIMIT_MS = 5000;

export function describeRecovery(recovery: Recovery): string {
  const { fault, kind, resumedMs, slowest, overlapped } = recovery;
  return `${fault}. ${kind}${overlapped ? ', as a broker returned' : ''}: resumed in ${resumedMs} ms (last: ${slowest})`;
}

export function describeSample({ heapBytes, externalBytes, handles, sockets }: Sample): string {
  const mib = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(2)} MiB`;
  return `heap ${mib(heapBytes)}, external ${mib(externalBytes)}, ${handles} handles, ${sockets} sockets`;
}

export function printChaos({ recoveries, gracefulStops }: ChaosOutcome): void {
  const isSlow = ({ resumedMs }: Recovery): boolean => resumedMs > RESUME_LIMIT_MS;
  const row = (group: readonly Recovery[]): object => {
    const times = group.map(({ resumedMs }) => resumedMs);
    const overLimit = group.filter(isSlow).length;
    return {
      survived: group.length,
      medianMs: median(times),
      worstMs: Math.max(...times),
      overLimit,
    };
  };
  const kinds = [...new Set(recoveries.map(({ kind }) => kind))].sort();
  const rows = kinds.map((kind) => [kind, row(recoveries.filter((each) => each.kind === kind))]);
  console.table({ ...Object.fromEntries(rows), all: row(recoveries) });
  for (const each of recoveries.filter(isSlow))
    console.log(`Over the limit: ${describeRecovery(each)}`);
  if (gracefulStops.length > 0) console.table(gracefulStops);
}

export function printSoak({ samples }: SoakOutcome): void {
  const measures = ['heapBytes', 'externalBytes', 'handles', 'sockets'] as const;
  const rows = measures.map((measure) => {
    const [first, second, last] = thirdsOf(samples, measure);
    return [measure, { 'first third': first, 'second third': second, 'last third': last }];
  });
  console.table(Object.fromEntries(rows));
}
