import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { QueryEngine, type Query } from '@millrace/query';
import { peakRssBytes } from '../../harness/peak-rss.js';
import type { Contender } from '../../harness/suite.js';
import { digest, type HistoryInput, type LiveInput, type TopTenInput } from './input.js';

const PURCHASES = {
  type: 'count',
  term: { type: 'purchase' },
  range: { amount: { gte: 100 } },
} as const;
const BY_COUNTRY = {
  type: 'group',
  group_by: 'country',
  aggs: { sum: { sum: { field: 'quantity' } } },
} as const;
const MOBILE_BY_COUNTRY = {
  type: 'group',
  term: { 'user.device.mobile': true },
  group_by: 'user.country',
  aggs: { sum: { sum: { field: 'user.id' } } },
} as const;

export const history: Contender<HistoryInput> = async (input, measure) => {
  const { brokers, ssl, topic, question, workerFile } = input;
  const engine = new QueryEngine({ brokers, ssl, workerFile });
  const ask = async (): Promise<string> => {
    if (question === 'filter')
      return digest([['all', (await engine.run(topic, PURCHASES)).count, 0]]);
    const query = question === 'group' ? BY_COUNTRY : MOBILE_BY_COUNTRY;
    const rows = await engine.run(topic, query);
    return digest(rows.map((row) => [String(row[query.group_by]), row.count, Number(row.sum)]));
  };
  await ask();
  const before = engine.stats().records;
  const output = await measure(ask);
  const { records, workerFailure } = engine.stats();
  await engine.close();
  if (workerFailure) throw new Error(workerFailure);
  return { records: records - before, output };
};

/** No two are equal: counts, groups and top tens, each with a condition of its own. */
function dashboardQuery(index: number): Query {
  const type = ['purchase', 'view', 'click', 'cart'][index % 4] ?? '';
  const conditions = { match: { type }, range: { amount: { gte: index * 4 } } };
  if (index % 3 === 0) return { ...BY_COUNTRY, ...conditions };
  if (index % 3 === 1) return { type: 'count', ...conditions };
  return { type: 'search', sort: { amount: 'desc' }, ...conditions };
}

function liveQueries(count: number): Contender<LiveInput> {
  return async ({ brokers, topic, writer: [program = '', ...args] }, measure) => {
    const engine = new QueryEngine({ brokers });
    const queries = Array.from({ length: count }, (_, index) => dashboardQuery(index));
    const watches = queries.map(async (query) => {
      for await (const update of engine.watch(topic, query)) void update;
    });
    const askAll = (): Promise<unknown[]> =>
      Promise.all(queries.map((query) => engine.run(topic, query)));
    await askAll();
    const [output] = await measure(async () => {
      await promisify(execFile)(program, args);
      return askAll();
    });
    await engine.close();
    await Promise.all(watches);
    return { records: engine.stats().records, output };
  };
}

export const oneLiveQuery = liveQueries(1);
export const hundredLiveQueries = liveQueries(100);

/** What the open query still holds. Peak RSS, beside it, also counts garbage not yet collected. */
async function retainedMemory(): Promise<number> {
  // The worker's end and the freeing of buffers each come a little later.
  for (let i = 0; i < 3; i++) {
    await sleep(100);
    globalThis.gc?.();
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1024;
}

function topTen(size: 'small' | 'large', replays = 1): Contender<TopTenInput> {
  return async (input, measure) => {
    const { brokers, topic, records } = input[size];
    // Both sizes use a worker, as a thread's own memory would hide any difference.
    const engine = new QueryEngine({ brokers, workerFile: input.workerFile, workerMinRecords: 0 });
    const query = { type: 'search', sort: { timestamp: 'desc' } } as const;
    const updates = engine.watch(topic, query);
    const newest = await measure(async () => {
      for (let i = 1; i < replays; i++) await engine.run(topic, query);
      for (;;) {
        const { value } = await updates.next();
        if (!value || value.caughtUp) return value?.result ?? [];
      }
    });
    const retainedKiB = await retainedMemory();
    const peakBytes = peakRssBytes(process.pid) ?? process.resourceUsage().maxRSS * 1024;
    await engine.close();
    return {
      records: engine.stats().records,
      output: newest.map(({ id }) => records - Number(id)),
      metrics: { retainedKiB, peakRssMB: peakBytes / 1e6 },
    };
  };
}

export const topTenOfSmall = topTen('small');
export const topTenOfLarge = topTen('large');
export const topTenOfLargeFiveTimes = topTen('large', 5);
export const topTenOfLargeTenTimes = topTen('large', 10);
