import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, isRetriable } from '@millrace/core';
import type { Orders } from './plan.js';
import { MEMBER } from './readers.js';
import { report, reportError } from './report.js';

const VISIT_MS = 5000;
const ABSENCE_MS = 5000;

/** Has new members come and go. Samples fall between visits, so that each sees the same clients. */
export async function visit(orders: Orders, signal: AbortSignal): Promise<void> {
  for (;;) {
    await sleep(ABSENCE_MS);
    if (signal.aborted) return;
    await sample();
    const leaving = AbortSignal.timeout(VISIT_MS);
    await Promise.all(MEMBER.map((read) => read(orders, leaving).catch(reportFailure)));
  }
}

/** A client whose very first contact meets a fault says so at once, and must leak nothing either. */
function reportFailure(error: unknown): void {
  const isFalseStart = isRetriable(error) || hasCode(error, 'BROKER_CLOSED_EARLY');
  reportError(isFalseStart ? 'retry' : 'failure', 'visitor', error);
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
