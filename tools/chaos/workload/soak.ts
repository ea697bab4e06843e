import { setTimeout as sleep } from 'node:timers/promises';
import type { Orders } from './plan.js';
import { serveAsMember } from './readers.js';
import { report } from './report.js';
import { writePlainly, writeTransactions } from './writers.js';

const VISIT_MS = 5000;
const ABSENCE_MS = 5000;

/** Runs every client in this one process, while further members come and go. */
export async function soak(orders: Orders, signal: AbortSignal): Promise<void> {
  const parts = [writePlainly, writeTransactions, serveAsMember, visit];
  await Promise.all(parts.map((part) => part(orders, signal)));
}

/** Samples come between visits, so that each sees the same clients. */
async function visit(orders: Orders, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await serveAsMember(orders, AbortSignal.timeout(VISIT_MS));
    await sleep(ABSENCE_MS);
    if (!signal.aborted) await sample();
  }
}

async function sample(): Promise<void> {
  if (!globalThis.gc) throw new Error('A soak needs --expose-gc.');
  // The memory of buffers is given back a moment after they are collected.
  globalThis.gc();
  await sleep(50);
  globalThis.gc();
  const { heapUsed: heapBytes, external: externalBytes } = process.memoryUsage();
  const handles = process.getActiveResourcesInfo();
  const sockets = handles.filter((kind) => kind === 'TCPSocketWrap').length;
  report({ type: 'sample', heapBytes, externalBytes, handles: handles.length, sockets });
}
