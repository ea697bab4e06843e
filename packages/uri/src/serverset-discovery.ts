import { join } from 'node:path';
import { readIfPresent } from './config-file.js';
import { parseBrokers, type Endpoint, type ServiceDiscoveryProvider } from './endpoint.js';
import type { TopicUri } from './topic-uri.js';
import { UriError } from './uri-error.js';

export interface ServersetDiscoveryOptions {
  directory: string;
  /** The files' names do not say which environment and cloud they are for, so you must. */
  environment: string;
  cloud: string;
  /** Default `<region>.discovery.<cluster>.serverset` in lower case, with `_tls` after a secure cluster. */
  fileName?: (uri: TopicUri) => string;
}

/**
 * Answers from files of one `host:port` a line, which it reads afresh each time.
 * @example
 * new ServersetDiscovery({ directory: '/var/serverset', environment: 'prod', cloud: 'aws' });
 */
export class ServersetDiscovery implements ServiceDiscoveryProvider {
  constructor(private readonly options: ServersetDiscoveryOptions) {
    if (options.directory && options.environment && options.cloud) return;
    throw new UriError(
      'INVALID_OPTION',
      'ServersetDiscovery needs a directory, an environment and a cloud.',
    );
  }

  async discover(uri: TopicUri): Promise<Endpoint | undefined> {
    const path = this.pathOf(uri);
    const text = path && (await readIfPresent(path));
    if (path === undefined || text === undefined) return undefined;
    const listed = text.replace(/#.*/g, '');
    if (listed.trim() !== '') return { brokers: parseBrokers(listed, path) };
    // Its keeper empties it while no broker is up, and for a moment as it writes.
    throw new UriError('DISCOVERY_UNAVAILABLE', `${path} lists no broker.`, { retriable: true });
  }

  describe(uri: TopicUri): string {
    return this.pathOf(uri) ?? `only for ${this.options.environment} on ${this.options.cloud}`;
  }

  private pathOf(uri: TopicUri): string | undefined {
    const { directory, environment, cloud, fileName = defaultFileName } = this.options;
    if (uri.rn.environment !== environment || uri.rn.cloud !== cloud) return undefined;
    return join(directory, fileName(uri));
  }
}

function defaultFileName({ protocol, rn }: TopicUri): string {
  return `${rn.region}.discovery.${rn.cluster}${protocol === 'secure' ? '_tls' : ''}.serverset`.toLowerCase();
}
