import type { Endpoint, ServiceDiscoveryProvider, TopicUri } from '@millrace/uri';
import type { KafkaConfig } from 'kafkajs';
import type { Clock } from '../clock.js';
import type { Transport } from '../transport/transport.js';

/** How every client, pipeline and query engine reaches its topics. */
export interface ConnectionOptions {
  /** The Kafka cluster that plain topic names belong to, as `host:port`. */
  brokers?: readonly string[];
  /** Asked in order for the brokers of each URI's cluster. */
  discovery?: readonly ServiceDiscoveryProvider[];
  /** Takes every topic, by name or by URI, in place of all the other ways. You close it. */
  transport?: Transport;
  /** Makes the transport for the URIs of a service, beside or in place of `kafka` and `memq`. */
  transports?: Readonly<Record<string, TransportFactory>>;
  /** Applies to `brokers` and to `secure:` URIs, and makes `secure` the default protocol. */
  ssl?: KafkaConfig['ssl'];
  /** Used where discovery gives none. Given with `ssl`, it is sent over TLS only. */
  sasl?: KafkaConfig['sasl'] | Endpoint['sasl'];
  clientId?: string;
  /** Lets Kafka serve reads from a replica in the same rack. */
  rack?: string;
  connectionTimeoutMs?: number;
  /** Also bounds the wait for each discovery provider. Default 30 s. */
  requestTimeoutMs?: number;
  /** By default the transport's, or else the system's. */
  clock?: Clock;
}

export interface TransportContext {
  /** The first URI that was used on this cluster. */
  uri: TopicUri;
  /** Asks discovery once, and keeps the answer. Its `ssl` and `sasl` are the ones to use. */
  endpoint: () => Promise<Endpoint>;
  /** Asks again, for when the brokers stop answering. If that fails, the last answer stands. */
  refreshEndpoint: () => Promise<Endpoint>;
  options: ConnectionOptions;
}

/** Called once for each cluster. It opens nothing; the client closes what it returns. */
export type TransportFactory = (context: TransportContext) => Transport;
