import {
  FileDiscovery,
  parseBrokers,
  StaticDiscovery,
  type Endpoint,
  type ServiceDiscoveryProvider,
} from '@millrace/uri';
import { configError, type PscValues } from './psc-values.js';

/** Only a wish for TLS is passed on: a `secure:` URI stays secure whatever is written here. */
const USES_TLS = { plaintext: undefined, secure: true, ssl: true };

/** The providers that the `psc.discovery` keys describe, in PSC's order of priority. */
export function discoveryProviders(values: PscValues): ServiceDiscoveryProvider[] {
  const path = values.name('discovery.fallback.file');
  const fallback = path === undefined ? undefined : new FileDiscovery({ path });
  return [byPrefix(values), forEveryUri(values), fallback].filter((each) => each !== undefined);
}

function byPrefix(values: PscValues): ServiceDiscoveryProvider | undefined {
  const prefixes = values.list('discovery.topic.uri.prefixes') ?? [];
  const urls = values.list('discovery.connection.urls') ?? [];
  const protocols = values.list('discovery.security.protocols');
  if (urls.length !== prefixes.length || (protocols ?? urls).length !== urls.length) {
    throw configError(
      `psc.discovery lists ${prefixes.length} topic.uri.prefixes, ${urls.length} connection.urls ` +
        `and ${protocols?.length ?? 0} security.protocols. Give one of each for every broker.`,
    );
  }
  const clusters = new Map<string, Endpoint>();
  prefixes.forEach((prefix, i) => {
    const ssl = values.pick(
      'discovery.security.protocols',
      protocols?.[i] ?? 'plaintext',
      USES_TLS,
    );
    const earlier = clusters.get(prefix) ?? { brokers: [], ssl };
    if (earlier.ssl !== ssl)
      throw values.invalid('discovery.security.protocols', `agree for ${prefix}`);
    const brokers = parseBrokers(urls[i] ?? '', values.nameOf('discovery.connection.urls'));
    clusters.set(prefix, { brokers: [...earlier.brokers, ...brokers], ssl });
  });
  return clusters.size > 0 ? new StaticDiscovery(Object.fromEntries(clusters)) : undefined;
}

function forEveryUri(values: PscValues): ServiceDiscoveryProvider | undefined {
  const urls = values.list('discovery.connection.url');
  const ssl = values.choice('discovery.security.protocol', USES_TLS);
  if (!urls) return undefined;
  const name = values.nameOf('discovery.connection.url');
  const endpoint = { brokers: parseBrokers(urls, name), ssl };
  return { discover: () => Promise.resolve(endpoint), describe: () => name };
}
