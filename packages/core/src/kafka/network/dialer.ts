import { parseBrokers } from '@millrace/uri';
import { hasCode, integerOption, MillraceError } from '../../errors.js';
import type { KafkaEndpoint, KafkaTransportOptions } from '../options.js';
import { closedError, replaced } from './connection-errors.js';
import { Connection, type ConnectionOwner, type ConnectionSettings } from './connection.js';
import { checkSasl } from './login.js';

/** Credentials that have worked may be refused this long, as when they are being rotated. */
const REFUSAL_GRACE_MS = 10_000;

/** A firewall may forget the connections to all brokers at once. One heard since is in the clear. */
const SUSPECT_AFTER_MS = 1500;

/** Knows how to get into the cluster, and opens every connection to it. */
export class Dialer implements ConnectionOwner {
  /** Whether any broker has served a request. Until then, faults are reported at once. */
  hasWorked = false;
  /** Of the quickest greeting so far. */
  roundTripMs = Infinity;
  seeds: readonly string[] = [];
  settings: ConnectionSettings;
  private readonly options: KafkaTransportOptions;
  private readonly connections = new Set<Connection>();
  private discovering: Promise<void> | undefined;
  private refusedSince: number | undefined;
  private isClosed = false;

  constructor(options: KafkaTransportOptions) {
    const { brokers, connectionTimeoutMs = 3000, requestTimeoutMs = 30_000 } = options;
    this.options = options;
    this.settings = {
      clientId: options.clientId ?? 'millrace',
      connectionTimeoutMs: integerOption('connectionTimeoutMs', connectionTimeoutMs),
      requestTimeoutMs: integerOption('requestTimeoutMs', requestTimeoutMs),
    };
    if (typeof brokers !== 'function') this.adopt({ brokers });
  }

  /** Asks again where the cluster is, if there is anyone to ask. */
  async discover(): Promise<void> {
    const { brokers } = this.options;
    if (typeof brokers !== 'function') return;
    await (this.discovering ??= brokers()
      .then((endpoint) => this.adopt(endpoint))
      .finally(() => (this.discovering = undefined)));
  }

  dial(address: string, isRepeatable: boolean): Connection {
    if (this.isClosed) throw closedError();
    const connection = new Connection(address, this.settings, this, isRepeatable);
    this.connections.add(connection);
    return connection;
  }

  /** What hung one connection has likely hung its neighbours, and each would cost a wait. */
  onHang(address: string): void {
    for (const connection of this.connections) {
      const isSuspect = connection.address === address || connection.quietMs >= SUSPECT_AFTER_MS;
      if (isSuspect && connection.isDispensable) connection.end(replaced(connection.address));
    }
  }

  onGreeted(roundTripMs: number): void {
    this.roundTripMs = Math.min(this.roundTripMs, roundTripMs);
  }

  onServing(): void {
    this.hasWorked = true;
    this.refusedSince = undefined;
  }

  onEnded(connection: Connection, error: MillraceError): MillraceError {
    this.connections.delete(connection);
    const isRefusal = hasCode(error, 'AUTHENTICATION_FAILED') || hasCode(error, 'TLS_FAILED');
    if (!isRefusal || !this.hasWorked || error.retriable) return error;
    this.refusedSince ??= performance.now();
    if (performance.now() - this.refusedSince > REFUSAL_GRACE_MS) return error;
    // If discovery fails too, the refusal is still the error to report.
    this.discover().catch(() => undefined);
    return new MillraceError(error.code, error.message, { cause: error.cause, retriable: true });
  }

  close(): void {
    this.isClosed = true;
    for (const connection of this.connections) connection.end(closedError());
  }

  private adopt(endpoint: KafkaEndpoint): void {
    // An endpoint that says `sasl: undefined` means no login: ours may be meant for TLS alone.
    const { sasl } = 'sasl' in endpoint ? endpoint : this.options;
    checkSasl(sasl);
    this.seeds = parseBrokers(endpoint.brokers, 'The brokers option');
    this.settings = { ...this.settings, ssl: endpoint.ssl ?? this.options.ssl, sasl };
  }
}
