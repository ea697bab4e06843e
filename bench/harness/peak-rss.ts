import { readFileSync } from 'node:fs';

/** A live process's peak resident memory, where the system tells (Linux). */
export function peakRssBytes(pid: number): number | undefined {
  try {
    const kibibytes = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    return kibibytes ? Number(kibibytes) * 1024 : undefined;
  } catch {
    return undefined;
  }
}
