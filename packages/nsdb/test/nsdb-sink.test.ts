import { makeSegment, makeWriteContext } from '@millrace/core';
import { BitMapping, NsdbSink } from '@millrace/nsdb';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { run } from '../../../tools/servers/index.js';
import { NsdbServer } from './support/nsdb-server.js';
import { open, range, write } from './support/write.js';

const PLACE = { db: 'home', namespace: 'attic' };
const ADDRESS = { ...PLACE, metric: 'heat' };
const DAY_MS = 86_400_000;
const TIMED_OUT = 'Ask timed out on [Actor[akka://NSDb/user/write-coordinator]] after [30000 ms]';

let server: NsdbServer;
beforeEach(async () => void (server = await new NsdbServer().start()));
afterEach(() => server.stop());

function sinkOf(options = {}, kcql = 'INSERT INTO heat SELECT * FROM in WITHTAG (room)') {
  const mapping = BitMapping.fromKcql(kcql, PLACE);
  const sink = new NsdbSink({
    host: '127.0.0.1',
    port: server.port,
    mapping,
    retryInterval: 1,
    ...options,
  });
  onTestFinished(() => sink.close());
  return sink;
}
const readings = (count) => range(count).map((value) => ({ value }));
const storedValues = () =>
  server.bits.map(({ value }) => value).sort((a, b) => Number(a) - Number(b));
const seed = (value, fields = {}) =>
  server.insert({ ...ADDRESS, timestamp: 1, value, dimensions: {}, tags: {}, ...fields });

test("stores a bit with the record's time, or that of the cut", async () => {
  const kcql =
    'INSERT INTO heat SELECT * FROM in WITHTAG (room); INSERT INTO seen SELECT value FROM in WITHTIMESTAMP sys_time()';
  const record = '{"value":0,"room":"lab","note":"","ok":true,"id":9007199254740993}';
  expect(await write(sinkOf({}, kcql), [record, null], { cutAt: 77 }, 55)).toEqual([]);
  expect(server.bits.sort((a, b) => a.timestamp - b.timestamp)).toEqual([
    {
      ...ADDRESS,
      timestamp: 55,
      value: 0,
      dimensions: { note: '', ok: 'true', id: 9007199254740993n },
      tags: { room: 'lab' },
    },
    { ...PLACE, metric: 'seen', timestamp: 77, value: 0, dimensions: {}, tags: {} },
  ]);
});

describe('types', () => {
  test('20 and then 20.5 are both stored, also by a later process', async () => {
    await write(sinkOf(), [{ value: 20 }]);
    await write(sinkOf(), [{ value: 20.5 }, { value: 21 }]);
    expect(storedValues()).toEqual([20, 20.5, 21]);
  });

  test("follow the server's, and never round to do so", async () => {
    seed(1n, { dimensions: { code: 'a', size: 0.5 } });
    const records = [
      '{"value":2.0,"code":404}',
      '{"value":2.5}',
      '{"value":3,"size":9007199254740993}',
    ];
    expect(await write(sinkOf(), records)).toEqual([
      [1, expect.stringContaining('holds the field value as a long')],
      [2, expect.stringContaining('holds the field size as a decimal')],
    ]);
    expect(server.bits[1]).toMatchObject({ value: 2n, dimensions: { code: '404' } });
    expect(server.inserts).toBe(1);
  });

  test('come from a declaration or a Connect schema', async () => {
    const schema = { type: 'struct', fields: [{ field: 'n', type: 'int32' }] };
    const sink = sinkOf({}, 'INSERT INTO heat SELECT value, n FROM in WITHTYPE (value = LONG)');
    await write(sink, [{ schema, payload: { value: 1, n: 2 } }]);
    expect(server.bits).toMatchObject([{ value: 1n, dimensions: { n: 2n } }]);
  });

  test('are asked for again when another writer came first', async () => {
    const sink = sinkOf();
    await open(sink);
    seed(0n);
    expect(await write(sink, [{ value: 1 }, { value: 2 }, { value: 2.5 }])).toEqual([
      [2, expect.stringContaining('as a long')],
    ]);
    expect(storedValues()).toEqual([0n, 1n, 2n]);
  });

  test('are asked for again also where the name of the field sounds like an outage', async () => {
    const sink = sinkOf();
    await open(sink);
    seed(0, { dimensions: { timeout: 1n } });
    expect(await write(sink, [{ value: 1, timeout: 30 }])).toEqual([]);
    expect(server.bits.at(-1)).toMatchObject({ value: 1, dimensions: { timeout: 30n } });
  });

  test('are not fixed by a rejected record', async () => {
    await write(sinkOf(), [
      { value: 1, n: 'text', room: '' },
      { value: 2, n: 5 },
    ]);
    expect(server.bits).toMatchObject([{ dimensions: { n: 5 } }]);
  });
});

describe('what the server would drop or choke on', () => {
  test('is rejected unsent, and the rest is stored', async () => {
    seed(0, { tags: { floor: 'top' } });
    const records = [
      { value: 1, room: '' },
      { value: 2, note: 'é'.repeat(2600) },
      { value: 3, timestamp: 1 },
      { value: 4, floor: 'top' },
      'not JSON',
      { value: 6, note: 'x'.repeat(4000) },
    ];
    expect(await write(sinkOf(), records)).toEqual(
      [
        'tag room is empty',
        '5000 bytes',
        'named timestamp',
        'holds floor as a tag',
        'not valid JSON',
      ].map((words, offset) => [offset, expect.stringContaining(words)]),
    );
    expect(storedValues()).toEqual([0, 6]);
    expect(server.inserts).toBe(1);
  });

  test('includes times outside the retention that the server has', async () => {
    server.init({ ...ADDRESS, shardInterval: '0ms', retention: `${DAY_MS}ms` });
    const sink = sinkOf(
      { retention: '30d' },
      'INSERT INTO heat SELECT value FROM in WITHTIMESTAMP at',
    );
    const rejects = await write(
      sink,
      [-2, 0, 2].map((value) => ({ value, at: Date.now() + value * DAY_MS })),
    );
    expect(rejects).toEqual([0, 2].map((offset) => [offset, expect.stringContaining('retention')]));
    expect(storedValues()).toEqual([0]);
  });

  test("includes a record's db that is no folder name", async () => {
    const sink = sinkOf({}, 'INSERT INTO heat SELECT value, db FROM in');
    const rejects = await write(
      sink,
      ['a/b', '..', 'x'.repeat(300), 'fine'].map((db) => ({ value: 1, db })),
    );
    expect(rejects.map(([offset]) => offset)).toEqual([0, 1, 2]);
    expect(server.bits).toMatchObject([{ db: 'fine' }]);
  });

  test('keeps back all the bits of its record', async () => {
    const sink = sinkOf(
      {},
      'INSERT INTO a SELECT value FROM in; INSERT INTO b SELECT value, room FROM in WITHTAG (room)',
    );
    expect(await write(sink, [{ value: 1, room: '' }])).toHaveLength(1);
    expect(server.inserts).toBe(0);
  });

  test('is refused at the start if the mapping shows it', () => {
    expect(() => sinkOf({}, 'INSERT INTO a SELECT value, _count FROM in')).toThrow('named _count');
    expect(() => sinkOf({}, 'INSERT INTO a-b SELECT value FROM in')).toThrow(
      'never query the metric a-b',
    );
    expect(() => sinkOf({}, 'INSERT INTO a SELECT value, timestamp FROM in')).toThrow(
      'named timestamp',
    );
  });
});

test('initializes each metric once, before its first bit', async () => {
  server.beforeInsert = () => expect(server.inits).toHaveLength(1);
  await write(sinkOf({ retention: '2 days', shardInterval: '1h' }), readings(20));
  expect(server.inits).toEqual([
    { ...ADDRESS, retention: '172800000ms', shardInterval: '3600000ms' },
  ]);
  expect(server.bits).toHaveLength(20);
});

test('sends the first bit alone, then fills the limit over all partitions', async () => {
  const sink = sinkOf({ maxInFlight: 8 });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  let besideFirst;
  server.beforeInsert = async () => {
    if (server.inserts > 1) return released;
    await new Promise((resolve) => setTimeout(resolve, 50));
    besideFirst = server.inFlight - 1;
  };
  const writes = Promise.all(range(3).map((partition) => write(sink, readings(50), { partition })));
  await vi.waitFor(() => expect(server.inFlight).toBe(8), 20_000);
  release();
  await writes;
  expect([besideFirst, server.mostInFlight, server.bits.length]).toEqual([0, 8, 150]);
});

describe('at least once', () => {
  test('sends again only the bits that failed for a passing cause', async () => {
    const faults = new Map([
      [3, [TIMED_OUT, '']],
      [5, [{ code: 14 }]],
      [7, ['something is wrong with it']],
    ]);
    server.beforeInsert = ({ value }) => {
      const fault = faults.get(value)?.shift();
      return typeof fault === 'object' ? Promise.reject(fault) : fault;
    };
    const sink = sinkOf();
    expect(await write(sink, readings(10))).toEqual([
      [7, 'NSDb refused the bit: something is wrong with it'],
    ]);
    expect(storedValues()).toEqual([0, 1, 2, 3, 4, 5, 6, 8, 9]);
    expect(sink.stats()).toEqual({ stored: 9, retried: 3, dropped: 0 });
  });

  test('reports an outage after its attempts, and then resumes without repeats', async () => {
    let attempts = 0;
    server.beforeInsert = ({ value }) => (value === 4 && ++attempts <= 3 ? TIMED_OUT : undefined);
    const sink = sinkOf({ retries: 3, maxInFlight: 4 });
    await expect(write(sink, readings(100))).rejects.toMatchObject({
      code: 'NSDB_UNAVAILABLE',
      retriable: true,
    });
    expect(attempts).toBe(3);
    await write(sink, readings(100));
    expect(storedValues()).toEqual(range(100));
  });

  test('gives up on a call at the timeout', async () => {
    server.beforeInsert = () => new Promise(() => undefined);
    await expect(write(sinkOf({ timeout: '200ms', retries: 1 }), readings(1))).rejects.toThrow(
      'DEADLINE_EXCEEDED',
    );
  });

  test('rides out a restart of the server', async () => {
    server.beforeInsert = () => {
      if (server.inserts !== 50) return;
      server.stop();
      setTimeout(() => server.start(), 100);
    };
    await write(sinkOf({ retries: 1000, retryInterval: 20, maxInFlight: 16 }), readings(200));
    expect([...new Set(storedValues())]).toEqual(range(200));
  });

  test('stops when the partition is lost', async () => {
    const controller = new AbortController();
    server.beforeInsert = () => (controller.abort(new Error('lost')), TIMED_OUT);
    const segment = makeSegment(
      readings(100).map((it) => JSON.stringify(it)),
      { topic: 'in' },
    );
    await expect(
      sinkOf({ retryInterval: '1h' }).write(segment, makeWriteContext(controller.signal)),
    ).rejects.toThrow('lost');
    expect(server.inserts).toBe(1);
  });
});

test('at most once sends nothing twice: no failed bit, and no replayed segment', async () => {
  server.beforeInsert = ({ value }) => (value === 1 ? TIMED_OUT : undefined);
  const sink = sinkOf({ delivery: 'at_most_once' });
  await write(sink, readings(3));
  await write(sink, readings(3), { startOffset: 3, replayed: true });
  expect([server.inserts, storedValues()]).toEqual([3, [0, 2]]);
  expect(sink.stats()).toEqual({ stored: 2, retried: 0, dropped: 1 });
});

describe('open', () => {
  test('sends the token, and keeps a wrong one out of the error', async () => {
    server.credential = ['authorization', 'Bearer right'];
    await open(sinkOf({ token: 'right\n' }));
    const error = await open(sinkOf({ token: 'hunter2' })).catch((it) => it);
    expect(error).toMatchObject({ code: 'NSDB_UNAUTHORIZED', retriable: false });
    expect(`${error.stack}${error.cause}`).not.toContain('hunter2');
    server.credential = ['x-key', 'right'];
    await open(sinkOf({ token: 'right', tokenHeader: 'x-key' }));
  });

  test('fails fast on a wrong address, or a topic with no statement', async () => {
    server.stop();
    await expect(open(sinkOf())).rejects.toMatchObject({
      code: 'NSDB_UNREACHABLE',
      retriable: false,
    });
    await expect(open(sinkOf(), ['inn'])).rejects.toThrow(
      'nothing for the topic inn, though it has in',
    );
  });
});

test('importing the package does not load gRPC', async () => {
  const script = `
    await import(${JSON.stringify(new URL('../src/index.ts', import.meta.url).href)});
    const { cache } = (await import('node:module')).createRequire(process.cwd() + '/');
    const isLoaded = () => Object.keys(cache).some((path) => path.includes('grpc-js'));
    const before = isLoaded();
    await import(${JSON.stringify(new URL('./support/nsdb-server.ts', import.meta.url).href)});
    console.log(String(before), String(isLoaded()));`;
  const output = await run(process.execPath, [
    '--import',
    'tsx',
    '--input-type=module',
    '-e',
    script,
  ]);
  expect(output.toString().trim()).toBe('false true');
});
