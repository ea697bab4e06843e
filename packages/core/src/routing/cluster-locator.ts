import {
  parseBrokers,
  type Endpoint,
  type ServiceDiscoveryProvider,
  type TopicUri,
} from '@millrace/uri';
import { abortable, type Clock } from '../clock.js';
import { isRetriable, messageOf, MillraceError } from '../errors.js';
import type { ConnectionOptions } from './connection-options.js';

const DEFAULT_TIMEOUT_MS = 30_000;

/** Asks discovery where one cluster is, and keeps the answer. */
export class ClusterLocator {
  private known: Endpoint | undefined;
  private asking: Promise<Endpoint> | undefined;

  constructor(
    private readonly uri: TopicUri,
    private readonly options: ConnectionOptions,
    private readonly clock: Clock,
    private readonly closed: AbortSignal,
  ) {}

  async endpoint(): Promise<Endpoint> {
    return this.known ?? this.refresh();
  }

  refresh(): Promise<Endpoint> {
    return (this.asking ??= this.askAll()
      .then((answer) => (this.known = this.withSecurity(answer)))
      .catch((error: unknown) => {
        // A registry that is down with the brokers must not turn an outage into a stop.
        if (this.known) return this.known;
        throw error;
      })
      .finally(() => (this.asking = undefined)));
  }

  private async askAll(): Promise<Endpoint> {
    const { uri } = this;
    const asked: string[] = [];
    let outage: unknown;
    for (const [index, provider] of (this.options.discovery ?? []).entries()) {
      const name = nameOf(provider, index, uri);
      try {
        const answer = await this.ask(provider);
        if (answer) return { ...answer, brokers: parseBrokers(answer.brokers, 'Its answer') };
        asked.push(name);
      } catch (error) {
        this.closed.throwIfAborted();
        if (!isRetriable(error)) {
          const message = `Asked for ${uri.prefix}, ${name} failed: ${messageOf(error)}`;
          throw new MillraceError('DISCOVERY_FAILED', message, { cause: error });
        }
        outage = error;
        asked.push(`${name}, which failed: ${messageOf(error)}`);
      }
    }
    throw new MillraceError(
      'CLUSTER_NOT_FOUND',
      `No discovery provider knows ${uri.prefix} Check the URI, or add its cluster to a provider. ` +
        `Asked: ${asked.join('; ') || 'nobody, as the discovery option is empty'}.`,
      { cause: outage, retriable: outage !== undefined },
    );
  }

  private async ask(provider: ServiceDiscoveryProvider): Promise<Endpoint | undefined> {
    const timeoutMs = this.options.requestTimeoutMs ?? DEFAULT_TIMEOUT_MS;
    let cancel = (): void => undefined;
    const timeout = new Promise<never>((_resolve, reject) => {
      cancel = this.clock.schedule(timeoutMs, () => {
        reject(
          new MillraceError('DISCOVERY_FAILED', `no answer in ${timeoutMs} ms`, {
            retriable: true,
          }),
        );
      });
    });
    try {
      return await abortable(Promise.race([provider.discover(this.uri), timeout]), this.closed);
    } finally {
      cancel();
    }
  }

  private withSecurity(answer: Endpoint): Endpoint {
    const { options, uri } = this;
    const secure = uri.protocol === 'secure';
    if (secure && answer.ssl === false) {
      throw new MillraceError(
        'INSECURE_ENDPOINT',
        `${uri.prefix} needs TLS, but discovery answered with ssl: false. Point it at a TLS listener.`,
      );
    }
    if (!secure && !answer.ssl) {
      const sasl = answer.sasl ?? (options.ssl ? undefined : options.sasl);
      return { brokers: answer.brokers, ssl: false, sasl };
    }
    const settings = [options.ssl, answer.ssl].filter((ssl) => typeof ssl === 'object');
    const ssl = settings.length === 0 || { ...settings[0], ...settings[1] };
    return { brokers: answer.brokers, ssl, sasl: answer.sasl ?? options.sasl };
  }
}

function nameOf(provider: ServiceDiscoveryProvider, index: number, uri: TopicUri): string {
  const className = (provider.constructor as { name: string } | undefined)?.name;
  const name = className && className !== 'Object' ? className : `provider ${index + 1}`;
  return provider.describe ? `${name} (${provider.describe(uri)})` : name;
}
