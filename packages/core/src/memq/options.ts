import type { Endpoint } from '@millrace/uri';
import { integerOption } from '../errors.js';
import type { KafkaTransportOptions } from '../kafka/options.js';
import type { MemqNotification } from './notification.js';

/** How to reach one MemQ cluster. */
export interface MemqTransportOptions {
  /** MemQ brokers as `host:port`, or a function that finds them, called again when none answers. */
  brokers: readonly string[] | (() => Promise<Endpoint>);
  /** For the MemQ brokers, and by default for Kafka too. */
  ssl?: Endpoint['ssl'];
  /** For Kafka. MemQ has none. */
  sasl?: Endpoint['sasl'];
  /**
   * Settings for the Kafka cluster that holds the notifications. Its brokers are by default those
   * in the file on this machine that a topic's `notificationServerset` names.
   */
  notifications?: Partial<KafkaTransportOptions>;
  /**
   * Fetches an object from storage, in place of a broker's READ. Resolve with nothing if it is gone.
   * An error with `retriable: true` is retried without end; any other gets five attempts.
   */
  fetchObject?: (
    notification: MemqNotification,
    signal: AbortSignal,
  ) => Promise<Uint8Array | undefined>;
  /** Asked about each object that is gone. Unless it returns true, the partition stops there. */
  skipMissingObject?: (notification: MemqNotification) => boolean;
  /** Buckets and directories that notifications may name, beside those in the topic's settings. */
  allowedLocations?: readonly string[];
  /** A larger object, or a message that expands to more, stops its partition. Default 256 MiB. */
  maxObjectBytes?: number;
  /** Default 3 s. */
  connectionTimeoutMs?: number;
  /** How long a MemQ broker may be silent. Default 30 s. */
  requestTimeoutMs?: number;
}

export type MemqSettings = MemqTransportOptions &
  Required<
    Pick<MemqTransportOptions, 'maxObjectBytes' | 'connectionTimeoutMs' | 'requestTimeoutMs'>
  >;

export function settingsOf(options: MemqTransportOptions): MemqSettings {
  return {
    ...options,
    maxObjectBytes: integerOption('maxObjectBytes', options.maxObjectBytes ?? 256 * 1024 * 1024),
    connectionTimeoutMs: integerOption('connectionTimeoutMs', options.connectionTimeoutMs ?? 3000),
    requestTimeoutMs: integerOption('requestTimeoutMs', options.requestTimeoutMs ?? 30_000),
  };
}
