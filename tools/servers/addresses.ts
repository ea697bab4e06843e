import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDirectory } from './cache.js';
import { isListening } from './ports.js';

export interface KafkaAddress {
  /** The plaintext listener. */
  brokers: string[];
  listeners: {
    tls: string[];
    /** Demands the client certificate. */
    mutualTls: string[];
    /** PLAIN, SCRAM-SHA-256, SCRAM-SHA-512 and OAUTHBEARER (unsigned tokens), without TLS. */
    sasl: string[];
    /** The same mechanisms, over TLS. */
    saslTls: string[];
    /** The same mechanisms, with sessions that last `sessionLifetimeMs`. */
    shortSession: string[];
  };
  username: string;
  password: string;
  sessionLifetimeMs: number;
  /** PEM text: the authority, and a client's certificate and key. */
  tls: { ca: string; cert: string; key: string };
}

export interface AwsAddress {
  endpoint: string;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
}

/** What the local S3 and SQS servers accept. */
export const localAccount: Omit<AwsAddress, 'endpoint'> = {
  region: 'us-east-1',
  credentials: { accessKeyId: 'millrace', secretAccessKey: 'local-only-secret' },
};

export interface S3Address extends AwsAddress {
  /** May put objects, but not get or list them. */
  writeOnlyCredentials: AwsAddress['credentials'];
}

/** Where each server listens. One that is not running is absent. */
export interface Servers {
  kafka?: KafkaAddress;
  s3?: S3Address;
  sqs?: AwsAddress;
  influx?: { url: string };
  postgres?: { url: string };
}

/** Written by `npm run servers`, for as long as it runs. */
export const addressFile = join(cacheDirectory, 'servers.json');

/** The servers that a parent process handed down, or else those of `npm run servers`. */
export function findRunningServers(): Servers | undefined {
  const inherited = process.env.MILLRACE_SERVERS;
  if (inherited) return JSON.parse(inherited) as Servers;
  if (!existsSync(addressFile)) return undefined;
  const file = JSON.parse(readFileSync(addressFile, 'utf8')) as { pid: number; servers: Servers };
  return isAlive(file.pid) ? file.servers : undefined;
}

/** The same, but not fooled by an address file that outlived its servers and whose pid is reused. */
export async function findAnsweringServers(): Promise<Servers | undefined> {
  const servers = findRunningServers();
  const port = /127\.0\.0\.1:(\d+)/.exec(JSON.stringify(servers ?? {}))?.[1];
  return port && (await isListening(Number(port))) ? servers : undefined;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
