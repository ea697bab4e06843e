import { once } from 'node:events';
import { createRequire } from 'node:module';
import net from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createSession, type SessionOptions } from '../../src/kafka/kafkajs-internals.js';

const require = createRequire(import.meta.url);
const [HANDSHAKE, AUTHENTICATE] = [17, 36];
const versions = new Map([HANDSHAKE, AUTHENTICATE].map((key) => [key, { highest: 1 }]));
const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');

function session(options: Partial<SessionOptions>) {
  const unused = () => expect.unreachable();
  return createSession({
    host: '127.0.0.1',
    port: 1,
    sasl: undefined,
    connectionTimeoutMs: 20_000,
    openSocket: unused,
    exchange: unused,
    ...options,
  });
}

test('kafkajs is the version whose internals we know', () => {
  expect(require('kafkajs/package.json').version).toBe('2.2.4');
});

test('it connects on our socket, and leaves no timer running', async () => {
  const server = net.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  let socket: net.Socket | undefined;
  const opened = await session({
    openSocket: (onConnect) =>
      (socket = net.connect(server.address() as net.AddressInfo & { host: undefined }, onConnect)),
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval', 'clearTimeout'] });
  onTestFinished(() => {
    vi.useRealTimers();
    socket?.destroy();
    server.close();
  });
  await opened.connect();
  expect([socket?.readyState, vi.getTimerCount()]).toEqual(['open', 0]);
});

test('it gives up on a socket that does not connect, or that we destroy', async () => {
  const slow = await session({ openSocket: () => new net.Socket(), connectionTimeoutMs: 10 });
  await expect(slow.connect()).rejects.toThrow(/timeout/);
  const ended = await session({ openSocket: () => new net.Socket().destroy(new Error('ended')) });
  await expect(ended.connect()).rejects.toThrow(/ended/);
});

test('it logs in through our exchange each time it is asked, and gives the lifetime', async () => {
  const sent: [number, string][] = [];
  const sasl = Object.freeze({ mechanism: 'plain', username: 'u', password: 'p' } as const);
  const opened = await session({
    sasl,
    async exchange(key, _version, body) {
      sent.push([key, body.toString('latin1', key === HANDSHAKE ? 2 : 4)]);
      return hex(
        key === HANDSHAKE ? '0000 00000001 0005 504c41494e' : '0000 ffff 00000000 000000000036ee80',
      );
    },
  });
  expect([await opened.authenticate(versions), await opened.authenticate(versions)]).toEqual([
    3_600_000, 3_600_000,
  ]);
  const login = [
    [HANDSHAKE, 'PLAIN'],
    [AUTHENTICATE, '\0u\0p'],
  ];
  expect(sent).toEqual([...login, ...login]);
});

test("it leaves kafkajs's prototype alone", async () => {
  const { prototype } = require('kafkajs/src/network/connection.js');
  await session({});
  expect(String(prototype.send)).toContain('requestQueue');
});
