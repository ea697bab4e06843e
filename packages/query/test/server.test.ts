import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { createServer as createTlsServer, request as tlsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { PscProducer } from '@millrace/core';
import { QueryEngine, serveQueries } from '@millrace/query';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { requireServer, servers } from '../../../tools/servers/index.js';
import { decodeId, encodeId } from '../src/server/query-id.js';
import { splitObjects } from '../src/server/request-body.js';
import { eventually, numbered, setUp, TOPIC } from './support/setup.js';

const SALES = [
  { tenant: 'a', country: 'DE' },
  { tenant: 'a', country: 'US' },
  { tenant: 'b', country: 'US' },
];

async function serve(options = {}, engineOptions = {}) {
  const setup = setUp(SALES, engineOptions);
  const server = await serveQueries({ engine: setup.engine, topic: TOPIC, ...options });
  onTestFinished(() => server.close());
  const post = (path, body = '', headers = {}) => call(server.url + path, 'POST', body, headers);
  const urlOf = async (type, body = '', headers = {}) =>
    (await post(`/rest/query/${type}`, body, headers)).body;
  return { ...setup, server, post, urlOf };
}

async function call(url, method = 'GET', body = '', headers = {}) {
  const sent = request(url, { method, headers, agent: false }).end(
    typeof body === 'string' ? body : JSON.stringify(body),
  );
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function connect(url, options = {}) {
  const socket = new WebSocket(url, options);
  const frames = [];
  socket.on('message', (data, isBinary) => frames.push(isBinary ? data : JSON.parse(String(data))));
  await once(socket, 'open');
  onTestFinished(() => socket.terminate());
  const sees = (expected) => eventually(() => expect(frames.at(-1)).toEqual(expected));
  return { socket, frames, sees };
}

const failure = ({ status, body }) => [status, JSON.parse(body).error.code];
const idOf = (url) => url.split('/').at(-1);

describe("Kappa's routes", () => {
  test.each([
    ['count', { match: { country: 'us' } }, { count: 2 }, { count: 3 }],
    [
      'search',
      { sort: [{ tenant: { order: 'desc', limit: 1 } }] },
      [SALES[2]],
      [{ tenant: 'c', country: 'US' }],
    ],
    [
      'group',
      { group_by: { field: 'country' }, limit: 1 },
      [{ country: 'US', count: 2 }],
      [{ country: 'US', count: 3 }],
    ],
  ])(
    '%s answers with a socket that sends the result and then updates',
    async (type, body, before, after) => {
      const { urlOf, add, server } = await serve();
      const url = await urlOf(type, body);
      expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+\/ws\/query\/[\w-]+$/);
      const client = await connect(url);
      await client.sees(before);
      add({ tenant: 'c', country: 'US' });
      await client.sees(after);
      expect(JSON.parse((await call(`${server.url}/rest/query/${idOf(url)}`)).body)).toEqual(after);
    },
  );

  test('a bare POST counts, and any message asks for the result again', async () => {
    const client = await connect((await (await serve()).post('/rest/query')).body);
    await client.sees({ count: 3 });
    client.frames.length = 0;
    client.socket.send('again');
    await client.sees({ count: 3 });
  });

  test('an envelope says when history is done', async () => {
    const client = await connect(`${await (await serve()).urlOf('count')}?envelope=true`);
    await client.sees({
      result: { count: 3 },
      caughtUp: true,
      progress: 1,
      notJson: 0,
      offsets: [1, 1, 1],
    });
  });

  test('import is off until it is given a producer, and keeps the text', async () => {
    const { post, transport, engine } = await serve();
    expect(failure(await post('/rest/import', {}))).toEqual([404, 'NOT_FOUND']);
    const importWith = new PscProducer({ transport });
    const server = await serveQueries({ engine, topic: TOPIC, importWith });
    onTestFinished(async () => void (await Promise.all([server.close(), importWith.close()])));
    const values = ['{"id":9007199254740993}', '{"a":{"b":"}"}}'];
    expect((await call(`${server.url}/rest/import`, 'POST', `[${values.join()}]`)).body).toBe('OK');
    expect(transport.texts(TOPIC)).toEqual(expect.arrayContaining(values));
    expect(failure(await call(`${server.url}/rest/import`, 'POST', '[[{}]]'))).toEqual([
      400,
      'INVALID_REQUEST',
    ]);
  });

  test.each([
    ['/rest/query/count', '{"match":', 400, 'INVALID_JSON'],
    ['/rest/query/count', '[]', 400, 'INVALID_QUERY'],
    ['/rest/query/count', { type: 'search' }, 400, 'INVALID_QUERY'],
    ['/rest/query/sum', '', 400, 'INVALID_QUERY'],
    ['/rest/query/count?topic=secrets', '', 404, 'NOT_FOUND'],
    ['/rest/query/count', ' '.repeat(2 ** 20 + 1), 413, 'BODY_TOO_LARGE'],
    [
      '/rest/query/count',
      { terms: { n: numbered(5000, (n) => Math.sin(n)) } },
      413,
      'QUERY_TOO_LARGE',
    ],
    ['/rest/query/search', { limit: 1e6 }, 422, 'TOO_MANY_RESULTS'],
  ])('refuses a bad POST to %s (%#)', async (path, body, ...expected) => {
    expect(failure(await (await serve()).post(path, body, { connection: 'keep-alive' }))).toEqual(
      expected,
    );
  });

  test('an unknown id is not found', async () => {
    const { server } = await serve();
    expect(failure(await call(`${server.url}/rest/query/94851343`))).toEqual([404, 'NOT_FOUND']);
    await expect(connect(`${server.url}/ws/query/94851343`)).rejects.toThrow('404');
  });

  test('a body may start with a byte order mark', async () => {
    const { urlOf } = await serve();
    expect(await urlOf('count', '\ufeff{\r\n}\r\n')).toBe(await urlOf('count'));
  });
});

describe('deployment', () => {
  test('any replica serves a URL, for the topics that it serves', async () => {
    const { urlOf, transport } = await serve();
    const id = idOf(await urlOf('count', { term: { tenant: 'a' } }));
    const engine = new QueryEngine({ transport });
    const replica = await serveQueries({ engine, topics: ['other', TOPIC] });
    const stranger = await serveQueries({ engine, topic: 'other' });
    onTestFinished(
      async () => void (await Promise.all([replica, stranger, engine].map((one) => one.close()))),
    );
    await (await connect(`${replica.url}/ws/query/${id}`)).sees({ count: 2 });
    await expect(connect(`${stranger.url}/ws/query/${id}`)).rejects.toThrow('404');
  });

  test('shares a server with its owner’s routes and sockets', async () => {
    const own = createServer();
    const { server, urlOf } = await serve({ server: own, basePath: 'kappa/' });
    own.on('request', (_request, response) => response.end('mine'));
    await once(own.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void own.close());
    const origin = new URL(server.url).origin;
    const offerHttp2 = { connection: 'Upgrade', upgrade: 'h2c' };
    expect((await call(`${origin}/rest/query`, 'POST', 'x', offerHttp2)).body).toBe('mine');
    const url = await urlOf('count', { term: { tenant: 'b' } }, offerHttp2);
    expect(url).toContain('/kappa/ws/query/');

    new WebSocketServer({ server: own }).on('connection', (socket) => socket.send('"hello"'));
    await (await connect(`${origin}/chat`)).sees('hello');
    const client = await connect(url);
    await client.sees({ count: 1 });
    const closed = once(client.socket, 'close');
    await server.close();
    expect((await closed)[0]).toBe(1001);
    expect((await call(`${server.url}/rest/query`, 'POST')).body).toBe('mine');
  });

  test('gives out the proxy’s address only when told to', async () => {
    const headers = {
      'x-forwarded-proto': 'https',
      'x-forwarded-host': 'shop.example',
      'x-forwarded-prefix': '/api',
    };
    const authorize = () => true;
    expect(await (await serve({ authorize })).urlOf('count', '', headers)).toMatch(/^ws:\/\/127/);
    expect(
      await (
        await serve({ authorize, trustProxy: true, basePath: '/q' })
      ).urlOf('count', '', headers),
    ).toMatch(/^wss:\/\/shop\.example\/api\/q\/ws\/query\//);
    const own = createServer().listen(0, '127.0.0.1');
    await once(own, 'listening');
    onTestFinished(() => void own.close());
    await serve({ authorize, server: own, publicUrl: 'https://shop.example/live/' });
    const reply = await call(`http://127.0.0.1:${own.address().port}/rest/query`, 'POST', '', {
      host: 'shop.example',
    });
    expect(reply.body).toMatch(/^wss:\/\/shop\.example\/live\/ws\/query\//);
  });

  // It borrows the test broker's client certificate, which names no host.
  test.skipIf(!servers.kafka)('mounts on an HTTPS server', async () => {
    const { ca, cert, key } = requireServer('kafka').tls;
    const trust = { ca, checkServerIdentity: () => undefined };
    const own = createTlsServer({ cert, key }).listen(0, '127.0.0.1');
    await once(own, 'listening');
    onTestFinished(() => void own.close());
    const { server } = await serve({ server: own, basePath: '/live' });
    const headers = { connection: 'Upgrade', upgrade: 'h2c', origin: new URL(server.url).origin };
    const options = { method: 'POST', ...trust, headers, agent: false };
    const sent = tlsRequest(`${server.url}/rest/query`, options).end('{"term":{"tenant":"a"}}');
    const url = await text((await once(sent, 'response'))[0]);
    expect(url).toMatch(/^wss:\/\/127\.0\.0\.1:\d+\/live\/ws\//);
    await (await connect(url, { ...trust, origin: headers.origin })).sees({ count: 2 });
    await expect(
      connect(url, { ...trust, origin: headers.origin.replace('https', 'http') }),
    ).rejects.toThrow('403');
  });

  test('close does not wait for an upgrade whose authorize never answers', async () => {
    let isAsked = false;
    const authorize = ({ action }) => action === 'create' || new Promise(() => (isAsked = true));
    const { urlOf, server } = await serve({ authorize });
    const refused = expect(connect(await urlOf('count'))).rejects.toThrow('503');
    await eventually(() => expect(isAsked).toBe(true));
    await server.close();
    await refused;
  });

  test('a port in use is a clear error', async () => {
    const { server, engine } = await serve();
    const port = Number(new URL(server.url).port);
    await expect(serveQueries({ engine, topic: TOPIC, port })).rejects.toMatchObject({
      code: 'LISTEN_FAILED',
    });
  });
});

describe('access', () => {
  test('other machines are served only with an authorize hook', async () => {
    await expect(serve({ host: '0.0.0.0' })).rejects.toThrow('give the authorize option');
    const { post } = await serve();
    expect(failure(await post('/rest/query', '', { host: 'rebound.example' }))).toEqual([
      403,
      'FORBIDDEN',
    ]);
  });

  test('a proxy’s clients are served only with an authorize hook', async () => {
    for (const options of [{ trustProxy: true }, { publicUrl: 'https://shop.example' }]) {
      await expect(serve(options)).rejects.toThrow('give the authorize option');
    }
    const { post, urlOf } = await serve();
    const headers = { 'x-forwarded-for': '192.0.2.7' };
    expect(failure(await post('/rest/query', '', headers))).toEqual([403, 'FORBIDDEN']);
    await expect(connect(await urlOf('count'), { headers })).rejects.toThrow('403');
  });

  test('another site’s image tag starts no query', async () => {
    const { server, engine } = await serve();
    const url = `${server.url}/rest/query/${encodeId({ topic: TOPIC, query: { type: 'count' } })}`;
    const headers = { 'sec-fetch-mode': 'no-cors', 'sec-fetch-site': 'cross-site' };
    expect(failure(await call(url, 'GET', '', headers))).toEqual([403, 'FORBIDDEN']);
    expect(engine.stats().replays).toBe(0);
  });

  test.each([
    [{ bool: { should: [] } }, 0],
    [{ terms: { tenant: [] } }, 0],
    [{ term: { tenant: 'a' }, bool: { must_not: [] } }, 2],
    [{ match_all: {} }, 3],
  ])('the filter %j lets %i records through', async (filter, count) => {
    const { urlOf } = await serve({ authorize: () => ({ filter }) });
    await (
      await connect(`${await urlOf('count')}?envelope=true`)
    ).sees({ result: { count }, caughtUp: true, progress: 1 });
  });

  test.each([
    {},
    { term: undefined },
    { term: {} },
    { term: { tenant: undefined } },
    { bool: { must: [] } },
    { bool: { should: [{ term: { tenant: 'a' } }, {}] } },
  ])('a filter that came out empty is the host’s error (%#)', async (filter) => {
    const errors = [];
    const { post, server } = await serve({
      authorize: () => ({ filter }),
      onError: (error) => errors.push(error.message),
    });
    const id = encodeId({ topic: TOPIC, query: { type: 'count' } });
    for (const reply of [await post('/rest/query'), await call(`${server.url}/rest/query/${id}`)]) {
      expect(failure(reply)).toEqual([500, 'INVALID_FILTER']);
      expect(reply.body).not.toContain('imposed');
    }
    await expect(connect(`${server.url}/ws/query/${id}`)).rejects.toThrow('500');
    expect(errors).toEqual(numbered(3, () => expect.stringContaining('the imposed filter')));
  });

  test('pages of other origins are refused unless they are listed', async () => {
    const { post, urlOf, server } = await serve({ allowedOrigins: ['https://app.example/'] });
    const url = await urlOf('count');
    for (const origin of ['https://other.example', 'null']) {
      expect(failure(await post('/rest/query', '', { origin }))).toEqual([403, 'FORBIDDEN']);
      await expect(connect(url, { origin })).rejects.toThrow('403');
    }
    await connect(url, { origin: server.url });
    const preflight = await call(`${server.url}/rest/query`, 'OPTIONS', '', {
      origin: 'https://app.example',
    });
    expect([preflight.status, preflight.headers['access-control-allow-origin']]).toEqual([
      204,
      'https://app.example',
    ]);
  });

  test('each use of a URL gets the filter of whoever uses it', async () => {
    const actions = [];
    const authorize = async ({ request, action }) => {
      actions.push(action);
      const { tenant } = request.headers;
      return tenant && { filter: { term: { tenant } } };
    };
    const importWith = { sendBatch: () => expect.unreachable() };
    const { urlOf, post, server } = await serve({ authorize, importWith });
    const url = await urlOf('count', '', { tenant: 'a' });
    const restUrl = `${server.url}/rest/query/${idOf(url)}`;
    const other = await connect(`${url}?envelope=true`, { headers: { tenant: 'b' } });
    await other.sees({ result: { count: 1 }, caughtUp: true, progress: 1 });
    expect((await call(restUrl, 'GET', '', { tenant: 'a' })).body).toBe('{"count":2}');
    expect(failure(await post('/rest/import', {}, { tenant: 'a' }))).toEqual([403, 'FORBIDDEN']);
    expect(actions).toEqual(['create', 'watch', 'read', 'import']);

    await expect(connect(url)).rejects.toThrow('403');
    for (const reply of [
      await call(restUrl),
      await post('/rest/query'),
      await post('/rest/import', {}),
    ]) {
      expect(failure(reply)).toEqual([403, 'FORBIDDEN']);
    }
  });

  test.each([{}, { filter: undefined }, 'yes'])(
    'an answer of %j allows nothing',
    async (answer) => {
      expect((await (await serve({ authorize: () => answer })).post('/rest/query')).status).toBe(
        403,
      );
    },
  );

  test('what the hook throws goes to onError and not to the client', async () => {
    const errors = [];
    const authorize = () => Promise.reject(new Error('password=hunter2'));
    const reply = await (
      await serve({ authorize, onError: (error) => errors.push(error.message) })
    ).post('/rest/query');
    expect([...failure(reply), reply.body.includes('hunter2'), errors]).toEqual([
      500,
      'INTERNAL_ERROR',
      false,
      ['password=hunter2'],
    ]);
  });
});

describe('resources', () => {
  test('a query ends with its last socket, or if nobody opens it; its URL still works', async () => {
    const { urlOf, engine } = await serve({ unopenedTimeoutMs: 50 });
    const url = await urlOf('count');
    await eventually(() => expect(engine.stats()).toMatchObject({ queries: 0, replays: 1 }));
    const clients = [await connect(url), await connect(url)];
    await clients[1].sees({ count: 3 });
    expect(engine.stats().queries).toBe(1);
    for (const { socket } of clients) socket.close();
    await eventually(() => expect(engine.stats().queries).toBe(0));
  });

  test('too many queries, sockets or groups each get their error', async () => {
    const { urlOf, post, add } = await serve({ maxSockets: 1 }, { maxQueries: 1, maxGroups: 2 });
    const url = await urlOf('group', { group_by: 'tenant' });
    expect(failure(await post('/rest/query'))).toEqual([429, 'TOO_MANY_QUERIES']);
    const client = await connect(url);
    await expect(connect(url)).rejects.toThrow('429');
    const closed = once(client.socket, 'close');
    add({ tenant: 'c' });
    expect([(await closed)[0], client.frames.at(-1).error.code]).toEqual([1008, 'TOO_MANY_GROUPS']);
  });

  test('a client that stops reading holds nobody up, and then gets the latest', async () => {
    const { urlOf, add } = await serve({}, { updateIntervalMs: 0 });
    const url = await urlOf('search', { sort: { n: 'desc' }, limit: 1 });
    const [slow, quick] = [await connect(url), await connect(url)];
    slow.socket.pause();
    const padding = 'x'.repeat(1_000_000);
    for (let n = 1; n <= 40; n++) {
      add({ n, padding });
      await eventually(() => expect(quick.frames.at(-1)?.[0].n).toBe(n));
    }
    slow.socket.resume();
    await eventually(() => expect(slow.frames.at(-1)?.[0].n).toBe(40));
    expect(slow.frames.length).toBeLessThan(30);
  });

  test('of a burst of pings, the last is answered and the rest do not pile up', async () => {
    const { socket } = await connect(await (await serve()).urlOf('count'));
    const pongs = [];
    socket.on('pong', (data) => pongs.push(String(data)));
    for (let n = 1; n <= 1000; n++) socket.ping(String(n));
    await eventually(() => expect(pongs.at(-1)).toBe('1000'));
    expect(pongs.length).toBeLessThan(1000);
  });

  test('times too long for a timer do not run out at once', async () => {
    const never = Number.MAX_SAFE_INTEGER;
    const { urlOf, engine } = await serve({ pingIntervalMs: never, unopenedTimeoutMs: never });
    await urlOf('search');
    const client = await connect(await urlOf('count'), { autoPong: false });
    await client.sees({ count: 3 });
    expect([client.socket.readyState, engine.stats().queries]).toEqual([WebSocket.OPEN, 2]);
  });

  test('a client that answers no ping is dropped', async () => {
    const { urlOf } = await serve({ pingIntervalMs: 50 });
    const { socket } = await connect(await urlOf('count'), { autoPong: false });
    expect((await once(socket, 'close'))[0]).toBe(1006);
  });
});

test('an id gives back its topic and query', () => {
  const asked = fc.record({ topic: fc.string(), query: fc.jsonValue({ maxDepth: 2 }) });
  fc.assert(
    fc.property(asked, (one) => JSON.stringify(decodeId(encodeId(one))) === JSON.stringify(one)),
    { seed: 1 },
  );
});

test('an imported list splits into its objects', () => {
  fc.assert(
    fc.property(fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }))), (objects) => {
      expect(splitObjects(JSON.stringify(objects))).toEqual(
        objects.map((one) => JSON.stringify(one)),
      );
    }),
    { seed: 1 },
  );
});
