import type { Endpoint } from '@millrace/uri';
import type { KafkaConfig } from 'kafkajs';

/** Takes all that kafkajs's `sasl` option takes, its plug-in mechanisms too. */
export type Sasl = KafkaConfig['sasl'] | Endpoint['sasl'];

export interface KafkaEndpoint {
  brokers: readonly string[];
  ssl?: Endpoint['ssl'];
  sasl?: Sasl;
}

/** How to reach one Kafka cluster. */
export interface KafkaTransportOptions {
  /**
   * Some brokers as `host:port`, or a function that finds them. It is called at first use, and again
   * whenever no known broker answers. Its `ssl` and `sasl`, if given, replace those below.
   */
  brokers: readonly string[] | (() => Promise<KafkaEndpoint>);
  /** `true`, or the options of Node's `tls.connect`. */
  ssl?: Endpoint['ssl'];
  sasl?: Sasl;
  /** Names this client in the brokers' logs and quotas. Default `'millrace'`. */
  clientId?: string;
  /** Lets Kafka serve reads from a replica in the same rack. */
  rack?: string;
  /** How long each step of opening a connection may take. Default 3 s. */
  connectionTimeoutMs?: number;
  /**
   * How long a call is retried, and the longest wait for one reply, or for each MiB of a write.
   * Default 30 s. A silent connection is first replaced after 3 s, then with more patience each time.
   */
  requestTimeoutMs?: number;
}
