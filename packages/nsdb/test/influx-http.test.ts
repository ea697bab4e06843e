// What InfluxDB 1 cannot be made to do: the v2 endpoint, credentials and outages.

import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { BitMapping, InfluxSink } from '@millrace/nsdb';
import { expect, onTestFinished, test } from 'vitest';
import { generateCertificates } from '../../../tools/servers/certificates.js';
import { servers } from '../../../tools/servers/index.js';
import { open, range, write } from './support/write.js';

const mapping = BitMapping.fromKcql('INSERT INTO heat SELECT value FROM in', {
  db: 'my bucket',
  namespace: 'attic',
});
const readings = (count) => range(count).map((value) => ({ value }));

/**
 * `answer` gets a request's values and body. It returns a status, a message or a whole reply, and
 * headers; or nothing, to hang.
 */
async function setUp(answer, options = {}) {
  const requests = [];
  const stored = new Set();
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({ url: request.url, authorization: request.headers.authorization, body });
    const values = [...body.matchAll(/value=(\d+)/g)].map(([, value]) => Number(value));
    const [status, message, headers] = answer(values, body) ?? [];
    const reply = typeof message === 'object' ? message : message && { message };
    if (status === 204) values.forEach((value) => stored.add(value));
    if (status) response.writeHead(status, headers).end(reply && JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const sink = new InfluxSink({
    url: `http://127.0.0.1:${server.address().port}/influx/`,
    mapping,
    ...options,
  });
  onTestFinished(() => sink.close().then(() => void server.close()));
  return { sink, server, requests, stored };
}

test.each([
  [
    { org: 'a&b', token: 'secret' },
    '/influx/api/v2/write?org=a%26b&bucket=my+bucket',
    'Token secret',
  ],
  [
    { username: 'ann', password: 'pw', retentionPolicy: 'week' },
    '/influx/write?rp=week&db=my+bucket',
    'Basic YW5uOnB3',
  ],
])('%j posts to %s', async (options, url, authorization) => {
  const { sink, requests } = await setUp(() => [204], options);
  await write(sink, [{ value: 1.5 }], { startOffset: 9 }, 1_790_000_000_000);
  const body = 'heat,namespace=attic,kafka_source=in:testid:0:0 value=1.5 1790000000000000009\n';
  expect(requests).toEqual([{ url, authorization, body }]);
});

test.each([
  [400, 'failed to parse line protocol: errors encountered on line(s): line 3'],
  [422, 'failure writing points to database: partial write: dropped=1'],
  [413, 'request too large'],
])('a %i for one line costs no other', async (status, message) => {
  const { sink, stored, requests } = await setUp(
    (values) => (values.includes(20) ? [status, message] : [204]),
    { org: 'acme' },
  );
  expect((await write(sink, readings(64))).map(([offset]) => offset)).toEqual([20]);
  expect(stored).toEqual(new Set(range(64).filter((value) => value !== 20)));
  expect(requests).toHaveLength(13);
});

test.each([
  ['1.6', 400, 'partial write: points beyond retention policy dropped=64'],
  [
    '2.0',
    500,
    'unexpected error writing points to database: partial write: points beyond retention policy dropped=64',
  ],
  [
    '2.7',
    422,
    'failure writing points to database: partial write: dropped 64 points outside retention policy of duration 24h0m0s dropped=64 for database: 0a1b for retention policy: autogen',
  ],
])('a request that InfluxDB %s drops whole is not halved', async (_, status, message) => {
  const { sink, requests } = await setUp(() => [status, message]);
  expect(await write(sink, readings(64))).toEqual(
    range(64).map((offset) => [offset, expect.stringContaining('retention')]),
  );
  expect(requests).toHaveLength(1);
});

test('a refusal that only names the retention policy is not put down to it', async () => {
  const message =
    'partial write: invalid tag key dropped=1 for database: a for retention policy: b';
  const { sink } = await setUp(() => [400, message]);
  expect(await write(sink, readings(1))).toEqual([[0, expect.not.stringContaining('retention')]]);
});

test.each([
  [429, 'slow down', 'INFLUX_UNAVAILABLE', true],
  [500, 'partial write', 'INFLUX_UNAVAILABLE', true],
  [503, '', 'INFLUX_UNAVAILABLE', true],
  [400, 'write buffer error: error from wal: wal is shutdown', 'INFLUX_UNAVAILABLE', true],
  [400, 'write buffer error: catalog update error: object store error', 'INFLUX_UNAVAILABLE', true],
  [400, 'write buffer error: error from wal: cannot parse line 1', 'INFLUX_UNAVAILABLE', true],
  [400, 'write buffer error: cannot write to soft-deleted database', 'INFLUX_REFUSED', false],
  [401, 'token hunter2 is unknown', 'INFLUX_UNAUTHORIZED', false],
  [400, 'Please provide either orgID or org', 'INFLUX_REFUSED', false],
  [301, '', 'INFLUX_REFUSED', false],
  [
    400,
    'partial write: max-series-per-database limit exceeded: (1000000) dropped=1',
    'INFLUX_SERIES_LIMIT',
    false,
  ],
])('%i %s is %s, and rejects no record', async (status, message, code, retriable) => {
  const { sink } = await setUp(() => [status, message], { token: 'hunter2' });
  const error = await write(sink, readings(2)).catch((it) => it);
  expect(error).toMatchObject({ code, retriable });
  expect(inspect([error, sink], { depth: 9 })).not.toContain('hunter2');
});

/** As InfluxDB 3 with `value` an integer in the table `heat`: it stops at the first bad line. */
function integerHeat(complain) {
  const detail =
    "invalid column type for column 'value', expected iox::column_type::field::integer, " +
    'got iox::column_type::field::float';
  return (_, body) => {
    const line = body.split('\n').findIndex((each) => /^heat,.* value=[\d.]+ /.test(each)) + 1;
    return line > 0 ? [400, complain(detail, line)] : [204];
  };
}

test('learns a type from InfluxDB 3, for the metric of the line that it names', async () => {
  const answer = integerHeat((error_message, line_number) => ({
    error: 'line protocol parsing error',
    data: { error_message, line_number },
  }));
  const both = BitMapping.fromKcql(
    'INSERT INTO damp SELECT value FROM in; INSERT INTO heat SELECT value FROM in',
    { db: 'a', namespace: 'b' },
  );
  const { sink, requests } = await setUp(answer, { mapping: both });
  expect(await write(sink, readings(1))).toEqual([]);
  expect(requests).toHaveLength(2);
  expect(requests[1].body).toMatch(/^damp,.* value=0 .*\nheat,.* value=0i /);
});

test('learns a type from InfluxDB 3 when it names no line, and for no other metric', async () => {
  const answer = integerHeat(
    (detail) => `write buffer error: line protocol parse failed: ${detail}`,
  );
  const either = BitMapping.fromFunction(({ value }) => value, { db: 'a', namespace: 'b' });
  const { sink, requests } = await setUp(answer, { mapping: either, org: 'acme' });
  const records = [
    { metric: 'damp', value: 0.5 },
    { metric: 'heat', value: 1 },
    { metric: 'heat', value: 1.5 },
  ];
  expect(await write(sink, records)).toEqual([[2, expect.stringContaining('as a long')]]);
  expect(requests.at(-1).body).toMatch(/heat,.* value=1i /);
  expect(await write(sink, records.slice(0, 1))).toEqual([]);
});

test('sends nothing until Retry-After has passed', async () => {
  const times = [];
  const { sink } = await setUp(() =>
    times.push(performance.now()) === 1 ? [429, 'over quota', { 'retry-after': '1' }] : [204],
  );
  await expect(write(sink, readings(1))).rejects.toMatchObject({ retriable: true });
  await write(sink, readings(1));
  expect(times[1] - times[0]).toBeGreaterThan(900);
});

test('a silent server is an outage', async () => {
  const { sink } = await setUp(() => undefined, { timeout: 50 });
  await expect(write(sink, readings(1))).rejects.toMatchObject({
    code: 'INFLUX_UNAVAILABLE',
    retriable: true,
  });
});

test('a server that is away at the start is a wrong address', async () => {
  const { sink, server } = await setUp(() => [204]);
  await once(server.close(), 'close');
  await expect(open(sink)).rejects.toMatchObject({ code: 'INFLUX_UNREACHABLE', retriable: false });
});

// Where Kafka runs, so does the OpenSSL that makes its certificates.
test.skipIf(!servers.kafka)('sends a token only to a server that it trusts', async () => {
  const directory = await mkdtemp(join(tmpdir(), 'millrace-influx-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  const ssl = await generateCertificates(directory);
  const keystore = await readFile(join(directory, 'broker-keystore.pem'));
  const credentials = [];
  const server = createTlsServer(
    { key: keystore, cert: keystore, ca: ssl.ca, requestCert: true },
    (request, response) => {
      credentials.push(request.headers.authorization);
      response.writeHead(204).end();
    },
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const options = { url: `https://127.0.0.1:${server.address().port}`, token: 'secret', mapping };
  const sink = new InfluxSink({ ...options, ssl });
  onTestFinished(() => sink.close().then(() => void server.close()));

  await expect(
    open(new InfluxSink({ ...options, ssl: { ...ssl, ca: undefined } })),
  ).rejects.toThrow(/certificate.*Check url and ssl/);
  await write(sink, readings(1));
  expect(credentials).toEqual(['Token secret']);
});

test('bad options are named', () => {
  expect(() => new InfluxSink({ url: 'localhost:8086', mapping })).toThrow(
    'url must start with http',
  );
  expect(() => new InfluxSink({ url: 'http://localhost', mapping, token: 'a\nb' })).toThrow(
    'token must be one line',
  );
  const url = 'http://localhost';
  expect(() => new InfluxSink({ url, mapping, api: '1' })).toThrow('api must be one of v1, v2');
  expect(() => new InfluxSink({ url, mapping, org: 'acme', retentionPolicy: 'week' })).toThrow(
    'retentionPolicy is for the v1 endpoint',
  );
  const withTime = BitMapping.fromKcql('INSERT INTO m SELECT value, time FROM in', {
    db: 'a',
    namespace: 'b',
  });
  expect(() => new InfluxSink({ url: 'http://localhost', mapping: withTime })).toThrow(
    'name time is taken',
  );
});
