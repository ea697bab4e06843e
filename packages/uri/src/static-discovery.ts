import { ClusterTable } from './cluster-table.js';
import { parseBrokers, type Endpoint, type ServiceDiscoveryProvider } from './endpoint.js';
import type { TopicUri } from './topic-uri.js';

/**
 * Answers from a table of URI prefixes. A prefix with no protocol answers for every protocol.
 * @example
 * new StaticDiscovery({ 'plaintext:/rn:kafka:dev:local_here::main:': ['localhost:9092'] });
 */
export class StaticDiscovery implements ServiceDiscoveryProvider {
  private readonly table = new ClusterTable<Endpoint>();

  constructor(clusters: Readonly<Record<string, string | readonly string[] | Endpoint>>) {
    for (const [prefix, given] of Object.entries(clusters)) {
      const endpoint = isEndpoint(given) ? given : { brokers: given };
      const brokers = parseBrokers(endpoint.brokers, `The entry for ${prefix}`);
      this.table.add(prefix, { ...endpoint, brokers }, 'StaticDiscovery');
    }
  }

  discover(uri: TopicUri): Promise<Endpoint | undefined> {
    return Promise.resolve(this.table.find(uri));
  }

  describe(): string {
    return `has ${this.table.prefixes.join(', ') || 'no entries'}`;
  }
}

function isEndpoint(given: unknown): given is Endpoint {
  return typeof given === 'object' && given !== null && !Array.isArray(given);
}
