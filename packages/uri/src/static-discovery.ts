import { parseBrokers, type Endpoint, type ServiceDiscoveryProvider } from './endpoint.js';
import { TopicUri } from './topic-uri.js';
import { UriError } from './uri-error.js';

/**
 * Answers from a table of URI prefixes. A key with no protocol answers for every protocol.
 * @example
 * new StaticDiscovery({ 'plaintext:/rn:kafka:dev:local_here::main:': ['localhost:9092'] });
 */
export class StaticDiscovery implements ServiceDiscoveryProvider {
  // Truly private, so that logging a provider shows no password.
  readonly #endpoints = new Map<string, Endpoint>();

  constructor(clusters: Readonly<Record<string, string | readonly string[] | Endpoint>>) {
    for (const [prefix, given] of Object.entries(clusters)) {
      const uri = TopicUri.parse(prefix);
      if (uri.topic !== null) {
        throw new UriError(
          'INVALID_URI',
          `${prefix} names a topic, but discovery finds clusters. Use its prefix, ${uri.prefix}`,
        );
      }
      const endpoint = isEndpoint(given) ? given : { brokers: given };
      this.#endpoints.set(prefix, {
        ...endpoint,
        brokers: parseBrokers(endpoint.brokers, `The entry for ${prefix}`),
      });
    }
  }

  discover(uri: TopicUri): Promise<Endpoint | undefined> {
    return Promise.resolve(this.#endpoints.get(uri.prefix) ?? this.#endpoints.get(uri.rn.prefix));
  }

  describe(): string {
    return `a table of [${[...this.#endpoints.keys()].join(', ')}]`;
  }
}

function isEndpoint(given: unknown): given is Endpoint {
  return typeof given === 'object' && given !== null && !Array.isArray(given);
}
