import { StaticDiscovery, type Endpoint } from '@millrace/uri';
import { inspect } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import {
  KafkaTransport,
  ManualClock,
  MemoryTransport,
  MemqTransport,
  Router,
  type ConnectionOptions,
  type TransportContext,
} from '../../src/index.js';

const RN = 'rn:kafka:prod:aws_us-west-1::main:';
const brokers = ['127.0.0.1:1'];
const sasl = { mechanism: 'plain', username: 'app', password: 'hunter2' } as const;
const answering = (endpoint?: Endpoint) => ({ discover: vi.fn(async () => endpoint) });
const failing = (retriable: boolean) => ({
  discover: () => Promise.reject(Object.assign(new Error('registry down'), { retriable })),
});

/** What a transport would be given for this URI. */
function contextOf(uri: string, options: ConnectionOptions) {
  const kafka = vi.fn<(context: TransportContext) => MemoryTransport>(() => new MemoryTransport());
  const router = new Router({ ...options, transports: { kafka } });
  router.route(uri);
  return { router, ...kafka.mock.calls[0][0] };
}

describe('routing', () => {
  test('keeps one transport for each cluster, and asks nobody until it is used', () => {
    const provider = answering();
    const router = new Router({ brokers, discovery: [provider], sasl });
    const names = [
      `${RN}a`,
      `plaintext:/${RN}`,
      `secure:/${RN}a`,
      'a',
      RN.replace('kafka', 'memq'),
    ];
    const [a, cluster, secure, plain, memq] = names.map((name) => router.route(name));
    expect([a, cluster, plain]).toMatchObject([
      { cluster: `plaintext:/${RN}`, topic: 'a', transport: expect.any(KafkaTransport) },
      { cluster: `plaintext:/${RN}`, topic: '' },
      { cluster: '', topic: 'a' },
    ]);
    expect(new Set([a, cluster, secure, plain].map(({ transport }) => transport)).size).toBe(3);
    expect(memq.transport).toBeInstanceOf(MemqTransport);
    expect(provider.discover).not.toHaveBeenCalled();
    expect(inspect([router, a, memq], { depth: null })).not.toContain('hunter2');
  });

  test('sends everything to a given transport, keeps its time and leaves it open', async () => {
    const transport = new MemoryTransport({ clock: new ManualClock(7) });
    const router = new Router({ transport, brokers, discovery: [answering()] });
    for (const name of ['a', `secure:/${RN}a`])
      expect(router.route(name).transport).toBe(transport);
    expect(router.clock.now()).toBe(7);
    await router.close();
    expect(await transport.listTopics()).toEqual([]);
  });

  test('uses a transport registered for a service, and closes it', async () => {
    const router = new Router({ transports: { pulsar: () => new MemoryTransport() } });
    const { transport } = router.route(`tls:/${RN.replace('kafka', 'pulsar')}a`);
    await router.close();
    await expect(transport.listTopics()).rejects.toMatchObject({ code: 'CLOSED' });
  });

  test.each<[ConnectionOptions, string, RegExp]>([
    [{}, 'a', /give brokers, discovery or transport/],
    [{ brokers: [] }, 'a', /lists no broker/],
    [{ discovery: answering() as never }, 'a', /must be a list/],
    [{ brokers }, 'a b', /holds a space/],
    [{ brokers }, `${RN}a`, /needs the discovery option/],
    [{ discovery: [answering()] }, 'a', /needs the brokers option/],
    [{ discovery: [answering()] }, `SECURE:/${RN}a`, /Use plaintext or secure/],
    [{ discovery: [answering()] }, `${RN.replace('kafka', 'constructor')}a`, /Use kafka or memq/],
  ])('with %j refuses %j', (options, name, message) => {
    expect(() => new Router(options).route(name)).toThrow(message);
  });
});

describe('discovery', () => {
  test('takes the first answer, and asks again only on a refresh', async () => {
    const discovery = [answering(), answering({ brokers }), answering({ brokers: ['late:1'] })];
    const { endpoint, refreshEndpoint } = contextOf(RN, { discovery });
    expect(await Promise.all([endpoint(), endpoint()])).toMatchObject([{ brokers }, { brokers }]);
    await endpoint();
    expect(discovery.map(({ discover }) => discover.mock.calls.length)).toEqual([1, 1, 0]);
    discovery[1].discover
      .mockResolvedValueOnce({ brokers: ['moved:1'] })
      .mockRejectedValueOnce(new Error('down'));
    for (const ask of [refreshEndpoint, refreshEndpoint, endpoint])
      expect((await ask()).brokers).toEqual(['moved:1']);
  });

  test('lists who was asked when nobody knows', async () => {
    const discovery = [new StaticDiscovery({ [`secure:/${RN}`]: brokers }), answering()];
    await expect(contextOf(RN, { discovery }).endpoint()).rejects.toMatchObject({
      code: 'CLUSTER_NOT_FOUND',
      retriable: false,
      message: expect.stringContaining(`Asked: StaticDiscovery (has secure:/${RN}); provider 2.`),
    });
  });

  test('goes past a provider that is down, but not past one that is broken', async () => {
    const ask = (...discovery: NonNullable<ConnectionOptions['discovery']>) =>
      contextOf(RN, { discovery }).endpoint();
    expect(await ask(failing(true), answering({ brokers }))).toMatchObject({ brokers });
    await expect(ask(failing(true))).rejects.toMatchObject({
      retriable: true,
      message: expect.stringContaining('registry down'),
    });
    for (const broken of [failing(false), answering({ brokers: ['no port'] })]) {
      await expect(ask(broken, answering({ brokers }))).rejects.toMatchObject({
        code: 'DISCOVERY_FAILED',
        retriable: false,
      });
    }
  });

  test('waits only so long for a provider, and not past close', async () => {
    const clock = new ManualClock();
    const discovery = [
      { discover: () => new Promise<never>(() => undefined) },
      answering({ brokers }),
    ];
    const patient = contextOf(RN, { discovery, clock }).endpoint();
    await clock.advance(30_000);
    expect(await patient).toMatchObject({ brokers });
    const { router, endpoint } = contextOf(RN, { discovery, clock });
    await Promise.all([
      expect(endpoint()).rejects.toMatchObject({ code: 'CLOSED' }),
      router.close(),
    ]);
    expect(clock.pendingTimers).toBe(0);
  });

  test.each<[string, ConnectionOptions, Partial<Endpoint>, Partial<Endpoint>]>([
    ['secure:/', {}, {}, { ssl: true }],
    ['secure:/', { ssl: false, sasl }, {}, { ssl: true, sasl }],
    [
      'secure:/',
      { ssl: { cert: 'mine', ca: 'mine' } },
      { ssl: { ca: 'theirs' }, sasl },
      { ssl: { cert: 'mine', ca: 'theirs' }, sasl },
    ],
    ['', { ssl: true, sasl }, {}, { ssl: true, sasl }],
    ['plaintext:/', { ssl: true, sasl }, {}, { ssl: false }],
    ['plaintext:/', { sasl }, {}, { ssl: false, sasl }],
    ['plaintext:/', {}, { ssl: true }, { ssl: true }],
  ])(
    'for %j, options %j and the answer %j give %j',
    async (protocol, options, answer, expected) => {
      const { endpoint } = contextOf(protocol + RN, {
        ...options,
        discovery: [answering({ brokers, ...answer })],
      });
      expect(await endpoint()).toEqual({ brokers, ...expected });
    },
  );

  test('refuses an answer without TLS for a secure URI', async () => {
    const { endpoint } = contextOf(`secure:/${RN}`, {
      discovery: [answering({ brokers, ssl: false })],
    });
    await expect(endpoint()).rejects.toMatchObject({ code: 'INSECURE_ENDPOINT' });
  });
});
