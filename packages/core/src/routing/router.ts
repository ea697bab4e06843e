import { checkTopicName, parseBrokers, TopicUri } from '@millrace/uri';
import { systemClock, type Clock } from '../clock.js';
import { MillraceError } from '../errors.js';
import { sharedController } from '../signals.js';
import type { Transport } from '../transport/transport.js';
import { ClusterLocator } from './cluster-locator.js';
import type { ConnectionOptions, TransportFactory } from './connection-options.js';
import { kafkaTransportFor, STOCK_TRANSPORTS } from './stock-transports.js';

const STOCK_PROTOCOLS = ['plaintext', 'secure'];

export interface Route {
  /** The URI's prefix, or empty for a plain name. */
  readonly cluster: string;
  /** The plain name, or empty where only a cluster was named. */
  readonly topic: string;
  readonly transport: Transport;
}

/**
 * Finds the transport for a topic's name or URI, and keeps one for each cluster.
 * @example
 * const router = new Router({ brokers: ['localhost:9092'] });
 * const { transport, topic } = router.route('orders');
 * await transport.describeTopic(topic);
 * await router.close();
 */
export class Router {
  readonly clock: Clock;
  // Truly private, so that logging a client shows no password.
  readonly #options: ConnectionOptions;
  readonly #routes = new Map<string, Route>();
  readonly #transports = new Map<string, Transport>();
  readonly #closing = sharedController();

  constructor(options: ConnectionOptions) {
    const { brokers, discovery, transport, transports } = options;
    if (!(brokers ?? discovery ?? transport ?? transports)) {
      throw invalidOption('Say where the topics are: give brokers, discovery or transport.');
    }
    if (discovery && !isProviderList(discovery)) {
      throw invalidOption('discovery must be a list of providers, each with a discover method.');
    }
    this.#options = { ...options, brokers: brokers && parseBrokers(brokers, 'The brokers option') };
    this.clock = options.clock ?? transport?.clock ?? systemClock;
  }

  /** Opens nothing. The empty name stands for the cluster of plain names. */
  route(topicOrUri: string): Route {
    let route = this.#routes.get(topicOrUri);
    if (!route) {
      this.#closing.signal.throwIfAborted();
      route = /[:/]/.test(topicOrUri) ? this.routeUri(topicOrUri) : this.routeName(topicOrUri);
      this.#routes.set(topicOrUri, route);
    }
    return route;
  }

  /** Closes the transports that it made, and leaves open one that it was given. */
  async close(): Promise<void> {
    this.#closing.abort(new MillraceError('CLOSED', 'This client is closed. Make a new one.'));
    const transports = [...this.#transports.values()];
    this.#transports.clear();
    await Promise.all(transports.map((transport) => transport.close()));
  }

  private routeName(topic: string): Route {
    if (topic !== '') checkTopicName(topic);
    const transport = this.transportOf('', () => {
      const { brokers } = this.#options;
      if (brokers) return kafkaTransportFor(this.#options, brokers);
      throw new MillraceError(
        'NO_ROUTE',
        `"${topic}" is a plain name, which needs the brokers option. Give that, or use a URI.`,
      );
    });
    return { cluster: '', topic, transport };
  }

  private routeUri(text: string): Route {
    const options = this.#options;
    const uri = TopicUri.parse(text, { defaultProtocol: options.ssl ? 'secure' : 'plaintext' });
    const transport = this.transportOf(uri.prefix, () => {
      const locator = new ClusterLocator(uri, options, this.clock, this.#closing.signal);
      return this.factoryOf(uri)({
        uri,
        endpoint: () => locator.endpoint(),
        refreshEndpoint: () => locator.refresh(),
        options,
      });
    });
    return { cluster: uri.prefix, topic: uri.topic ?? '', transport };
  }

  private transportOf(cluster: string, make: () => Transport): Transport {
    if (this.#options.transport) return this.#options.transport;
    const transport = this.#transports.get(cluster) ?? make();
    this.#transports.set(cluster, transport);
    return transport;
  }

  private factoryOf(uri: TopicUri): TransportFactory {
    const { discovery = [], transports = {} } = this.#options;
    const { service } = uri.rn;
    const registered = new Map(Object.entries(transports)).get(service);
    if (registered) return registered;
    const noRoute = (reason: string): MillraceError =>
      new MillraceError('NO_ROUTE', `Cannot reach ${String(uri)}: ${reason}.`);
    const stock = STOCK_TRANSPORTS.get(service);
    if (!stock) {
      const known = new Set([...STOCK_TRANSPORTS.keys(), ...Object.keys(transports)]);
      throw noRoute(
        `its service is "${service}". Use ${[...known].join(' or ')}, or register it in the transports option`,
      );
    }
    if (!STOCK_PROTOCOLS.includes(uri.protocol)) {
      throw noRoute(
        `its protocol is "${uri.protocol}". Use ${STOCK_PROTOCOLS.join(' or ')}; SASL is set by the sasl option or by discovery`,
      );
    }
    if (discovery.length === 0)
      throw noRoute(
        'a URI needs the discovery option. Give that, or use a plain name with brokers',
      );
    return stock;
  }
}

function isProviderList(given: unknown): boolean {
  return (
    Array.isArray(given) &&
    given.every(
      (provider: { discover?: unknown } | null) => typeof provider?.discover === 'function',
    )
  );
}

function invalidOption(message: string): MillraceError {
  return new MillraceError('INVALID_OPTION', message);
}
