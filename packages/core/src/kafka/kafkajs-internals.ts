// The only file that reaches into kafkajs, which is pinned for that reason. Its Connection opens
// the socket and runs every SASL mechanism. We mend our instances by replacing `send`: its request
// queue polls on a timer, copies each message several times and cannot frame flexible versions.

import type { Socket } from 'node:net';
import type { Sasl } from './options.js';

interface Protocol {
  request: { apiKey: number; apiVersion: number; encode(): Promise<{ buffer: Buffer }> };
  response: { decode(body: Buffer): Promise<unknown>; parse(decoded: unknown): Promise<unknown> };
}

interface KafkajsConnection {
  authenticatedAt: unknown;
  sessionLifetime: { toNumber(): number };
  connect(): Promise<unknown>;
  authenticate(): Promise<void>;
  setVersions(versions: Record<number, { maxVersion: number }>): void;
  setSupportAuthenticationProtocol(isSupported: boolean): void;
  send(protocol: Protocol): Promise<unknown>;
}

type ConnectionClass = new (options: object) => KafkajsConnection;

export interface SessionOptions {
  host: string;
  port: number;
  sasl: Sasl;
  connectionTimeoutMs: number;
  openSocket(onConnect: () => void): Socket;
  /** Sends one SASL request, and gives the body of its reply. */
  exchange(key: number, version: number, body: Buffer): Promise<Buffer>;
}

export interface Session {
  connect(): Promise<unknown>;
  /** Logs in, or in again. Gives the login's lifetime in milliseconds, 0 if it has no end. */
  authenticate(highestVersions: ReadonlyMap<number, { highest: number }>): Promise<number>;
}

const ignore = (): void => undefined;
const silentLogger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLogLevel: ignore,
  namespace: (): object => silentLogger,
};

let loading: Promise<ConnectionClass> | undefined;

async function loadConnectionClass(): Promise<ConnectionClass> {
  // @ts-expect-error kafkajs has no types for its internals.
  const module = (await import('kafkajs/src/network/connection.js')) as { default: unknown };
  return module.default as ConnectionClass;
}

export async function createSession(options: SessionOptions): Promise<Session> {
  const Connection = await (loading ??= loadConnectionClass());
  const connection = new Connection({
    host: options.host,
    port: options.port,
    // kafkajs writes to this object, and would tie the user's to its first password.
    sasl: options.sasl && { ...options.sasl },
    logger: silentLogger,
    socketFactory: ({ onConnect }: { onConnect: () => void }) => options.openSocket(onConnect),
    connectionTimeout: options.connectionTimeoutMs,
    enforceRequestTimeout: false,
  });
  connection.setSupportAuthenticationProtocol(true);
  connection.send = async ({ request, response }) => {
    const { buffer } = await request.encode();
    const body = await options.exchange(request.apiKey, request.apiVersion, buffer);
    const reply = await response.parse(await response.decode(body));
    if (usesBuiltInOAuth(options.sasl)) refuseChallenge(reply as { authBytes?: Buffer });
    return reply;
  };
  return {
    connect: () => connection.connect(),
    async authenticate(versions) {
      const entries = [...versions].map(
        ([key, { highest }]) => [key, { maxVersion: highest }] as const,
      );
      connection.setVersions(Object.fromEntries(entries));
      connection.authenticatedAt = null;
      await connection.authenticate();
      return connection.sessionLifetime.toNumber();
    },
  };
}

function usesBuiltInOAuth(sasl: Sasl): boolean {
  return sasl !== undefined && 'oauthBearerProvider' in sasl;
}

// A broker answers a bad token with a challenge that says why, which kafkajs takes for success.
function refuseChallenge({ authBytes }: { authBytes?: Buffer }): void {
  const challenge = authBytes?.toString('utf8', 4);
  if (challenge) throw new Error(`the token was refused with ${challenge}`);
}
