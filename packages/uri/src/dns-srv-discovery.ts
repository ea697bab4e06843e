import { parseBrokers, type Endpoint, type ServiceDiscoveryProvider } from './endpoint.js';
import type { TopicUri } from './topic-uri.js';
import { UriError } from './uri-error.js';

const NO_SUCH_RECORD = ['ENOTFOUND', 'ENODATA'];

export type DnsSrvDiscoveryOptions = {
  /** Name servers, as `ip` or `ip:port`. By default the system's. */
  servers?: readonly string[];
  /** For each of two tries. Default 2 s. */
  timeoutMs?: number;
} & (
  | {
      /**
       * Looks up `_<service>._tcp.<cluster>.<classifier>.<region>.<cloud>.<environment>.<domain>`,
       * with `-tls` after the service of a secure URI, and no label for an empty classifier.
       */
      domain: string;
    }
  | { /** The name to look up, or nothing to pass. */ name: (uri: TopicUri) => string | undefined }
);

/**
 * Answers from DNS SRV records, the preferred first.
 * @example
 * new DnsSrvDiscovery({ domain: 'example.com' });
 */
export class DnsSrvDiscovery implements ServiceDiscoveryProvider {
  constructor(private readonly options: DnsSrvDiscoveryOptions) {
    if ('name' in options || options.domain) return;
    throw new UriError('INVALID_OPTION', 'DnsSrvDiscovery needs a domain, or a name function.');
  }

  async discover(uri: TopicUri): Promise<Endpoint | undefined> {
    const name = this.nameOf(uri);
    if (name === undefined) return undefined;
    const { Resolver } = await import('node:dns/promises');
    const resolver = new Resolver({ timeout: this.options.timeoutMs ?? 2000, tries: 2 });
    if (this.options.servers) resolver.setServers(this.options.servers);
    const records = await resolver.resolveSrv(name).catch((error: unknown) => {
      const { code = 'unknown' } = error as NodeJS.ErrnoException;
      if (NO_SUCH_RECORD.includes(code)) return [];
      if (code === 'EBADNAME')
        throw new UriError(
          'INVALID_OPTION',
          `${name} is not a valid DNS name. Give a name function.`,
          { cause: error },
        );
      throw new UriError('DISCOVERY_UNAVAILABLE', `The SRV lookup of ${name} failed (${code}).`, {
        cause: error,
        retriable: true,
      });
    });
    const brokers = records
      // The root as a target says that the service is not offered.
      .filter((record) => record.name !== '' && record.name !== '.')
      .sort((a, b) => a.priority - b.priority || b.weight - a.weight)
      .map((record) => `${record.name}:${record.port}`);
    return brokers.length > 0 ? { brokers: parseBrokers(brokers, name) } : undefined;
  }

  describe(uri: TopicUri): string {
    return this.nameOf(uri) ?? 'no name for it';
  }

  private nameOf(uri: TopicUri): string | undefined {
    if ('name' in this.options) return this.options.name(uri);
    const { service, cluster, classifier, region, cloud, environment } = uri.rn;
    const label = `_${service}${uri.protocol === 'secure' ? '-tls' : ''}`;
    return [label, '_tcp', cluster, classifier, region, cloud, environment, this.options.domain]
      .filter(Boolean)
      .join('.');
  }
}
