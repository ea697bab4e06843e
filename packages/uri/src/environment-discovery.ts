import { ClusterTable } from './cluster-table.js';
import { invalidSource, readRequired } from './config-file.js';
import { parseBrokers, type Endpoint, type ServiceDiscoveryProvider } from './endpoint.js';
import { passwordSasl } from './password-sasl.js';
import type { TopicUri } from './topic-uri.js';

const SETTINGS = [
  'URI',
  'BROKERS',
  'SSL_CA_FILE',
  'SSL_CERT_FILE',
  'SSL_KEY_FILE',
  'SASL_MECHANISM',
  'SASL_USERNAME',
  'SASL_PASSWORD',
] as const;

/** The variables that share one label. */
type Cluster = { name: string } & Partial<Record<(typeof SETTINGS)[number], string>>;

export interface EnvironmentDiscoveryOptions {
  /** Default `process.env`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Default `'MILLRACE_CLUSTER_'`. */
  prefix?: string;
}

/**
 * Answers from variables named `MILLRACE_CLUSTER_<label>_<setting>`, with a label of your choice.
 * @example
 * // MILLRACE_CLUSTER_MAIN_URI=secure:/rn:kafka:prod:aws_us-west-1::main:
 * // MILLRACE_CLUSTER_MAIN_BROKERS=kafka-1:9093,kafka-2:9093
 * new EnvironmentDiscovery();
 */
export class EnvironmentDiscovery implements ServiceDiscoveryProvider {
  readonly #env: Readonly<Record<string, string | undefined>>;
  private readonly prefix: string;

  constructor({
    env = process.env,
    prefix = 'MILLRACE_CLUSTER_',
  }: EnvironmentDiscoveryOptions = {}) {
    this.#env = env;
    this.prefix = prefix.toUpperCase();
  }

  async discover(uri: TopicUri): Promise<Endpoint | undefined> {
    const table = new ClusterTable<Cluster>();
    for (const cluster of this.clusters()) {
      if (cluster.URI === undefined)
        throw invalidSource(`${cluster.name}_URI is not set. Set it to the cluster's URI prefix.`);
      table.add(cluster.URI.trim(), cluster, `${cluster.name}_URI`);
    }
    const cluster = table.find(uri);
    return cluster && endpointOf(cluster);
  }

  describe(): string {
    return `${this.prefix}*_URI`;
  }

  private clusters(): Iterable<Cluster> {
    const clusters = new Map<string, Cluster>();
    for (const [given, value] of Object.entries(this.#env)) {
      const variable = given.toUpperCase();
      if (!variable.startsWith(this.prefix) || !value) continue;
      const setting = SETTINGS.find((suffix) => variable.endsWith(`_${suffix}`));
      if (!setting)
        throw invalidSource(
          `${given} is not a known setting. End it with one of _${SETTINGS.join(', _')}.`,
        );
      const name = variable.slice(0, -setting.length - 1);
      clusters.set(name, { ...clusters.get(name), name, [setting]: value });
    }
    return clusters.values();
  }
}

async function endpointOf(cluster: Cluster): Promise<Endpoint> {
  const endpoint: Endpoint = {
    brokers: parseBrokers(cluster.BROKERS ?? '', `${cluster.name}_BROKERS`),
  };
  const [ca, cert, key] = await Promise.all(
    [cluster.SSL_CA_FILE, cluster.SSL_CERT_FILE, cluster.SSL_KEY_FILE].map(
      async (path) => path && readRequired(path.trim()),
    ),
  );
  if (ca ?? cert ?? key)
    endpoint.ssl = { ...(ca && { ca }), ...(cert && { cert }), ...(key && { key }) };
  const { SASL_MECHANISM: mechanism, SASL_USERNAME: username, SASL_PASSWORD: password } = cluster;
  if (mechanism ?? username ?? password)
    endpoint.sasl = passwordSasl({ mechanism, username, password }, `${cluster.name}_SASL_*`);
  return endpoint;
}
