import { once } from 'node:events';
import net from 'node:net';
import { inspect } from 'node:util';
import type { Mechanism } from 'kafkajs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { freePort, requireServer, servers } from '../../../../tools/servers/index.js';
import { KafkaTransport, type KafkaTransportOptions } from '../../src/index.js';
import { join, Tail, textsOf, until } from '../contract/harness.js';
import { batchOf, connect, newTopic } from './support.js';

const kafka = () => requireServer('kafka');
const login = (
  mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512',
  password = kafka().password,
) => Object.freeze({ mechanism, username: kafka().username, password });

function token(lifetimeSeconds = 600) {
  const now = Math.floor(Date.now() / 1000);
  const parts = [{ alg: 'none' }, { sub: 'millrace', iat: now - 700, exp: now + lifetimeSeconds }];
  return `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
}

const oauth = (provide: () => string) => ({
  mechanism: 'oauthbearer' as const,
  oauthBearerProvider: async () => ({ value: provide() }),
});

/** PLAIN, written as a kafkajs plug-in. */
const plugIn = (): Mechanism => ({
  mechanism: 'PLAIN',
  authenticationProvider: ({ saslAuthenticate }) => ({
    async authenticate() {
      const message = Buffer.from(`....\0${kafka().username}\0${kafka().password}`);
      message.writeInt32BE(message.length - 4);
      await saslAuthenticate({ request: { encode: async () => message } });
    },
  }),
});

async function listen(onConnection: (socket: net.Socket) => void) {
  const server = net.createServer((socket) =>
    onConnection(socket.on('error', () => undefined).resume()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return [`127.0.0.1:${(server.address() as net.AddressInfo).port}`];
}

describe.skipIf(!servers.kafka)('getting in', () => {
  const ca = () => ({ ca: kafka().tls.ca });

  test.each<[string, () => KafkaTransportOptions]>([
    ['TLS', () => ({ brokers: kafka().listeners.tls, ssl: ca() })],
    ['mutual TLS', () => ({ brokers: kafka().listeners.mutualTls, ssl: kafka().tls })],
    ['PLAIN', () => ({ brokers: kafka().listeners.sasl, sasl: login('plain') })],
    ['SCRAM-SHA-256', () => ({ brokers: kafka().listeners.sasl, sasl: login('scram-sha-256') })],
    [
      'SCRAM-SHA-512 over TLS',
      () => ({ brokers: kafka().listeners.saslTls, ssl: ca(), sasl: login('scram-sha-512') }),
    ],
    ['OAUTHBEARER', () => ({ brokers: kafka().listeners.sasl, sasl: oauth(token) })],
    ["a kafkajs plug-in's mechanism", () => ({ brokers: kafka().listeners.sasl, sasl: plugIn() })],
    [
      'settings from discovery',
      () => ({
        brokers: async () => ({
          brokers: kafka().listeners.saslTls,
          ssl: ca(),
          sasl: login('plain'),
        }),
      }),
    ],
  ])('writes and reads by %s', async (_, options) => {
    const { first, start } = await newTopic();
    const transport = connect(options());
    const values = ['small', 'large '.repeat(100_000)];
    await transport.openWriter().append(first, batchOf(...values));
    expect(textsOf(await new Tail(transport, start).take(2))).toEqual(values);
  });

  test.each<[string, () => KafkaTransportOptions, string, RegExp]>([
    [
      'no TLS for a TLS listener',
      () => ({ brokers: kafka().listeners.tls }),
      'BROKER_CLOSED_EARLY',
      /expects TLS/,
    ],
    [
      'TLS for a plain listener',
      () => ({ brokers: kafka().brokers, ssl: ca() }),
      'TLS_FAILED',
      /expects no TLS/,
    ],
    [
      'an unknown authority',
      () => ({ brokers: kafka().listeners.tls, ssl: true }),
      'TLS_FAILED',
      /ssl\.ca/,
    ],
    [
      'the wrong server name',
      () => ({ brokers: kafka().listeners.tls, ssl: { ...ca(), servername: 'other.test' } }),
      'TLS_FAILED',
      /altnames/,
    ],
    [
      'a key that is none',
      () => ({ brokers: kafka().listeners.tls, ssl: { ...kafka().tls, key: 'hunter2' } }),
      'TLS_FAILED',
      /ssl\.key/,
    ],
    [
      'no certificate of our own',
      () => ({ brokers: kafka().listeners.mutualTls, ssl: ca() }),
      'TLS_FAILED|BROKER_CLOSED_EARLY',
      /ssl\.cert/,
    ],
    ['no login', () => ({ brokers: kafka().listeners.sasl }), 'BROKER_CLOSED_EARLY', /set sasl/],
    [
      'a login that nobody wants',
      () => ({ brokers: kafka().brokers, sasl: login('plain', 'hunter2') }),
      'AUTHENTICATION_FAILED',
      /listener/,
    ],
    [
      'a wrong PLAIN password',
      () => ({ brokers: kafka().listeners.sasl, sasl: login('plain', 'hunter2') }),
      'AUTHENTICATION_FAILED',
      /credentials/,
    ],
    [
      'a wrong SCRAM password',
      () => ({ brokers: kafka().listeners.sasl, sasl: login('scram-sha-512', 'hunter2') }),
      'AUTHENTICATION_FAILED',
      /credentials/,
    ],
    [
      'an expired token',
      () => ({ brokers: kafka().listeners.sasl, sasl: oauth(() => token(-600)) }),
      'AUTHENTICATION_FAILED',
      /invalid_token/,
    ],
  ])('says what is wrong with %s, and shows no secret', async (_, options, code, words) => {
    const transport = connect(options());
    const error = await transport.listTopics().catch((error) => error);
    expect(error).toMatchObject({
      code: expect.stringMatching(code),
      retriable: false,
      message: expect.stringMatching(words),
    });
    expect(inspect([error, transport], { depth: 20 })).not.toMatch(/hunter2|eyJ|PRIVATE KEY/);
  });

  test('a wrong password ends a reader, a member and a writer', async () => {
    const { topic, groupId, first, start } = await newTopic();
    const transport = connect({ brokers: kafka().listeners.sasl, sasl: login('plain', 'hunter2') });
    const refused = { code: 'AUTHENTICATION_FAILED' };
    await expect(new Tail(transport, start).next()).rejects.toMatchObject(refused);
    await expect(transport.openWriter().append(first, batchOf('a'))).rejects.toMatchObject(refused);
    const { seen } = join(transport, { groupId, topics: [topic] });
    await until(() => expect(seen.errors).toMatchObject([refused]));
  });

  test('renews short logins in place, under load and with no retry', async () => {
    const { first, start } = await newTopic();
    const retries: unknown[] = [];
    const onRetry = (error: unknown) => retries.push(error);
    let logins = 0;
    const transport = connect({
      brokers: kafka().listeners.shortSession,
      sasl: oauth(() => (logins++, token())),
    });
    const [writer, tail] = [
      transport.openWriter({ onRetry }),
      new Tail(transport, start, { onRetry }),
    ];
    for (const end = Date.now() + kafka().sessionLifetimeMs * 1.5; Date.now() < end;) {
      await Promise.all(['a', 'b', 'c'].map((value) => writer.append(first, batchOf(value))));
      expect(textsOf(await tail.take(3))).toEqual(['a', 'b', 'c']);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    expect(logins).toBeGreaterThan(4);
    expect(retries).toEqual([]);
  });

  test('asks discovery again for credentials that have been replaced', async () => {
    const { first } = await newTopic();
    let [asked, isRevoked] = [0, false];
    const old = oauth(() => token(isRevoked ? -600 : 600));
    const transport = connect({
      brokers: async () => ({
        brokers: kafka().listeners.sasl,
        sasl: asked++ ? login('plain') : old,
      }),
    });
    await transport.listTopics();
    isRevoked = true;
    expect(await transport.openWriter().append(first, batchOf('a'))).toEqual({ baseOffset: 0 });
  });

  test('passes over brokers that are down or hung', async () => {
    const brokers = [
      `127.0.0.1:${await freePort()}`,
      ...(await listen(() => undefined)),
      ...kafka().brokers,
    ];
    const { topic } = await newTopic();
    expect(await connect({ brokers, connectionTimeoutMs: 600_000 }).listTopics()).toContain(topic);
  });
});

describe('a wrong address', () => {
  test('is unreachable, by name', async () => {
    const address = `127.0.0.1:${await freePort()}`;
    await expect(connect({ brokers: [address] }).describeTopic('t')).rejects.toMatchObject({
      code: 'BROKER_UNREACHABLE',
      retriable: true,
      message: expect.stringContaining(`${address} is unreachable (ECONNREFUSED)`),
    });
  });

  test.each([false, true])('that never answers is given up, with TLS %s', async (ssl) => {
    const transport = connect({
      brokers: await listen(() => undefined),
      ssl,
      connectionTimeoutMs: 100,
    });
    await expect(transport.listTopics()).rejects.toMatchObject({ code: 'BROKER_UNREACHABLE' });
  });

  test('that speaks HTTP is not taken for a reply of a gigabyte', async () => {
    const brokers = await listen((socket) => socket.write('HTTP/1.1 400 Bad Request\r\n\r\n'));
    await expect(connect({ brokers }).listTopics()).rejects.toThrow(/check that it is Kafka/);
  });

  test('or a wrong option is refused before anything is opened', () => {
    const make = (options: object) => () =>
      new KafkaTransport({ brokers: ['127.0.0.1:1'], ...options });
    expect(make({ brokers: ['localhost'] })).toThrow(/host:port/);
    expect(make({ sasl: { mechanism: 'gssapi' } })).toThrow(/scram-sha-512/);
    expect(make({ sasl: { mechanism: 'plain', username: 'u', password: 1234 } })).toThrow(
      /must be a string/,
    );
  });
});
