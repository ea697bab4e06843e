// A worker thread's entry. It evaluates the batches that a replay sends it.

import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { messageOf, MillraceError } from '@millrace/core';
import { QueryScan } from './scan/query-scan.js';
import { QueryState } from './state/query-state.js';
import { reviveBatch, type Reply, type Task, type WorkerSetup } from './threads/messages.js';

function serve(port: MessagePort, { plans, limits }: WorkerSetup): void {
  const budget = { maxBytes: limits.maxStateBytes, usedBytes: 0 };
  const failures: Reply['failures'] = [];
  const states = plans.map(
    (plan, query) =>
      new QueryState(plan, limits, budget, {
        onChange: () => undefined,
        onFailure(error) {
          const code = error instanceof MillraceError ? error.code : 'WORKER_FAILED';
          failures.push({ query, code, message: messageOf(error) });
        },
      }),
  );
  const scan = new QueryScan(states);
  const reply = (handOver: boolean): void => {
    const parts = handOver ? states.map((state) => state.take()) : undefined;
    port.postMessage({ failures: failures.splice(0), parts } satisfies Reply);
  };
  port.on('message', ({ batch, handOver }: Task) => {
    if (batch) scan.add(reviveBatch(batch));
    reply(handOver);
  });
  reply(false);
}

if (parentPort) serve(parentPort, workerData as WorkerSetup);
