import type { ConnectionOptions } from 'node:tls';
import type { TopicUri } from './topic-uri.js';
import { quote, UriError } from './uri-error.js';

/** Where a cluster is, and how to get in. */
export interface Endpoint {
  /** Each is `host:port`. */
  brokers: readonly string[];
  ssl?: boolean | ConnectionOptions;
  sasl?: SaslOptions;
}

/** The shapes of kafkajs's `sasl` option. */
export type SaslOptions =
  | { mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512'; username: string; password: string }
  | { mechanism: 'oauthbearer'; oauthBearerProvider: () => Promise<{ value: string }> }
  | {
      mechanism: 'aws';
      authorizationIdentity: string;
      accessKeyId: string;
      secretAccessKey: string;
      sessionToken?: string;
    }
  | {
      mechanism: string;
      authenticationProvider: (context: never) => { authenticate(): Promise<void> };
    };

/**
 * Finds a cluster's brokers. A client asks its providers in order, and the first answer wins. It
 * keeps the answer for the URI's prefix, and asks again when those brokers stop answering.
 * @example
 * const byConvention: ServiceDiscoveryProvider = {
 *   discover: async ({ rn }) => ({ brokers: [`${rn.cluster}.${rn.environment}.internal:9092`] }),
 * };
 */
export interface ServiceDiscoveryProvider {
  /**
   * Resolves with nothing for a cluster that it does not know. An error with `retriable: true`
   * passes the question to the next provider; any other ends the search.
   */
  discover(uri: TopicUri): Promise<Endpoint | undefined>;
  /** Says where it looks for this URI, for the error when nobody answers. */
  describe?(uri: TopicUri): string;
}

const HOST_AND_PORT = /^(?:[\w.-]+|\[[\da-f:.]+(?:%\w+)?\]):(\d{1,5})$/i;
const MAX_PORT = 65_535;

/**
 * Reads a list of `host:port`, or text with commas or white space between them. Throws
 * `INVALID_ENDPOINT`, naming `source`, if there is none or one is malformed.
 */
export function parseBrokers(given: string | readonly string[], source: string): string[] {
  const entries: unknown[] = [given].flat();
  if (!entries.every((entry) => typeof entry === 'string')) {
    throw new UriError('INVALID_ENDPOINT', `${source} must list brokers as "host:port" strings.`);
  }
  const brokers = entries.flatMap((entry) => entry.split(/[\s,]+/)).filter(Boolean);
  if (brokers.length === 0) {
    throw new UriError(
      'INVALID_ENDPOINT',
      `${source} lists no broker. Give at least one host:port.`,
    );
  }
  for (const broker of brokers) {
    const port = Number(HOST_AND_PORT.exec(broker)?.[1]);
    if (port >= 1 && port <= MAX_PORT) continue;
    throw new UriError(
      'INVALID_ENDPOINT',
      `${source} lists ${quote(broker)}, which is not host:port. Write it as kafka-1:9092 or [::1]:9092.`,
    );
  }
  return [...new Set(brokers)];
}
