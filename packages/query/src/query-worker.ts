// A worker thread's entry. It evaluates the batches that a replay sends it.

import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { messageOf, MillraceError } from '@millrace/core';
import { QueryScan } from './scan/query-scan.js';
import { QueryState } from './state/query-state.js';
import type { Reply, Task, WorkerSetup } from './threads/messages.js';
import { Outbox } from './threads/outbox.js';
import { unpack } from './threads/packed-records.js';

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
  const outbox = new Outbox();
  const perform = ({ records, handOver }: Task): void => {
    if (records) scan.add(unpack(records));
    if (handOver) outbox.fill(states);
    const parts = outbox.next();
    const reply: Reply = {
      failures: failures.splice(0),
      parts,
      hasMore: !outbox.isEmpty,
      spare: records?.memory,
    };
    port.postMessage(reply, reply.spare ? [reply.spare] : []);
  };
  port.on('message', perform);
  perform({ handOver: false });
}

if (parentPort) serve(parentPort, workerData as WorkerSetup);
