import { KafkaTransport } from '../kafka/kafka-transport.js';
import type { KafkaTransportOptions } from '../kafka/options.js';
import { MemqTransport } from '../memq/memq-transport.js';
import type { Transport } from '../transport/transport.js';
import type { ConnectionOptions, TransportFactory } from './connection-options.js';

export const STOCK_TRANSPORTS: ReadonlyMap<string, TransportFactory> = new Map<
  string,
  TransportFactory
>([
  [
    'kafka',
    ({ options, refreshEndpoint }) =>
      new KafkaTransport({ ...tuningOf(options), brokers: refreshEndpoint }),
  ],
  [
    'memq',
    ({ options, refreshEndpoint }) => {
      const tuning = tuningOf(options);
      return new MemqTransport({ ...tuning, brokers: refreshEndpoint, notifications: tuning });
    },
  ],
]);

export function kafkaTransportFor(
  options: ConnectionOptions,
  brokers: readonly string[],
): Transport {
  return new KafkaTransport({
    ...tuningOf(options),
    brokers,
    ssl: options.ssl,
    sasl: options.sasl,
  });
}

// Leaves out ssl and sasl: for a URI, the endpoint alone says which apply.
function tuningOf(
  options: ConnectionOptions,
): Omit<KafkaTransportOptions, 'brokers' | 'ssl' | 'sasl'> {
  const { clientId, rack, connectionTimeoutMs, requestTimeoutMs } = options;
  return { clientId, rack, connectionTimeoutMs, requestTimeoutMs };
}
