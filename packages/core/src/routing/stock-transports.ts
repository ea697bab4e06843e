import { MillraceError } from '../errors.js';
import type { Transport } from '../transport/transport.js';
import type { ConnectionOptions, TransportFactory } from './connection-options.js';

export const STOCK_TRANSPORTS: ReadonlyMap<string, TransportFactory> = new Map();

export function kafkaTransportFor(
  _options: ConnectionOptions,
  brokers: readonly string[],
): Transport {
  throw new MillraceError(
    'NO_ROUTE',
    `No transport reaches ${brokers.join()}. Give the transport option.`,
  );
}
