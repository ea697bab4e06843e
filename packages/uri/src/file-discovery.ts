import type { ConnectionOptions } from 'node:tls';
import { ClusterTable } from './cluster-table.js';
import { invalidSource, readRequired } from './config-file.js';
import { parseBrokers, type Endpoint, type ServiceDiscoveryProvider } from './endpoint.js';
import { passwordSasl } from './password-sasl.js';
import type { TopicUri } from './topic-uri.js';
import { quote } from './uri-error.js';

const PROTOCOLS = ['PLAINTEXT', 'SSL', 'SASL_PLAINTEXT', 'SASL_SSL'];

/** Kafka's settings that hold PEM text, and Node's names for them. */
const TLS_SETTINGS = {
  'ssl.truststore.certificates': 'ca',
  'ssl.keystore.certificate.chain': 'cert',
  'ssl.keystore.key': 'key',
  'ssl.key.password': 'passphrase',
} as const;

/**
 * Answers from PSC's fallback file, which it reads afresh each time.
 * @example
 * // { "plaintext:/rn:kafka:dev:local_here::main:": { "connect": "localhost:9092" } }
 * new FileDiscovery({ path: 'discovery.json' });
 */
export class FileDiscovery implements ServiceDiscoveryProvider {
  private readonly path: string;

  constructor({ path }: { path: string }) {
    this.path = path;
  }

  async discover(uri: TopicUri): Promise<Endpoint | undefined> {
    const { path } = this;
    const table = new ClusterTable<unknown>();
    for (const [prefix, entry] of entriesOf(parseJson(await readRequired(path), path), path)) {
      table.add(prefix.trim(), entry, path);
    }
    const entry = table.find(uri);
    return entry === undefined
      ? undefined
      : endpointOf(entry, `The entry for ${uri.prefix} in ${path}`);
  }

  describe(): string {
    return this.path;
  }
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message may quote a password, so only its position is kept.
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const where = position ? ` on line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw invalidSource(
      `${path} is not valid JSON${where}. Save it as UTF-8, with straight double quotes, no comments and no trailing comma.`,
    );
  }
}

function endpointOf(entry: unknown, source: string): Endpoint {
  const fields = fieldsOf(entry, ['connect', 'securityProtocol', 'secureConfigs', 'sasl'], source);
  const endpoint: Endpoint = {
    brokers: parseBrokers((fields.connect ?? '') as string, `${source}, under "connect",`),
  };
  if (fields.secureConfigs)
    endpoint.ssl = tlsOf(fields.secureConfigs, `${source}, under "secureConfigs",`);
  if (fields.sasl) {
    endpoint.sasl = passwordSasl(
      fieldsOf(fields.sasl, ['mechanism', 'username', 'password'], `${source}, under "sasl",`),
      source,
    );
  }
  if (fields.securityProtocol === undefined) return endpoint;
  const given = typeof fields.securityProtocol === 'string' ? fields.securityProtocol : '';
  const protocol = given.trim().toUpperCase();
  if (!PROTOCOLS.includes(protocol))
    throw invalidSource(
      `${source} has an unknown securityProtocol. Use one of ${PROTOCOLS.join(', ')}.`,
    );
  return { ...endpoint, ssl: protocol.endsWith('SSL') && (endpoint.ssl ?? true) };
}

function tlsOf(configs: unknown, source: string): ConnectionOptions | undefined {
  const given = fieldsOf(configs, Object.keys(TLS_SETTINGS), source);
  const settings = Object.entries(TLS_SETTINGS).filter(([key]) => key in given);
  if (settings.length === 0) return undefined;
  return Object.fromEntries(settings.map(([key, name]) => [name, given[key]]));
}

/** An object's fields under their proper names, whatever their letter case. Nulls count as unset. */
function fieldsOf(
  object: unknown,
  names: readonly string[],
  source: string,
): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [key, value] of entriesOf(object, source)) {
    const name = names.find((known) => known.toLowerCase() === key.trim().toLowerCase());
    if (!name)
      throw invalidSource(`${source} has the unknown key ${quote(key)}. Use ${names.join(', ')}.`);
    if (name in fields) throw invalidSource(`${source} has "${name}" twice. Keep one.`);
    if (value !== null) fields[name] = value;
  }
  return fields;
}

function entriesOf(object: unknown, source: string): [string, unknown][] {
  if (typeof object === 'object' && object !== null && !Array.isArray(object))
    return Object.entries(object);
  throw invalidSource(`${source} must be a JSON object.`);
}
