import { isIPv6 } from 'node:net';
import {
  abortable,
  hasCode,
  integerOption,
  messageOf,
  MillraceError,
  partitionKey,
  systemClock,
} from '@millrace/core';
import type { Clock, FlushPolicy, OpenContext, Segment, Sink, WriteContext } from '@millrace/core';
import { headerValue } from '../credential.js';
import { durationMs, type Duration } from '../duration.js';
import { InFlightLimit } from '../in-flight.js';
import { checkAtStart } from '../mapping/bad-record.js';
import type { BitMapping } from '../mapping/bit-mapping.js';
import { oneOf } from '../mapping/options.js';
import { checkHealth } from './messages.js';
import { MetricCatalog } from './metric-catalog.js';
import { NsdbClient } from './nsdb-client.js';
import { SegmentWrite, type NsdbStats, type WriteSetup } from './segment-write.js';
import { checkAddress, checkFieldName } from './server-rules.js';

export const DELIVERIES = ['at_least_once', 'at_most_once'] as const;

export interface NsdbSinkOptions {
  mapping: BitMapping;
  /** Default `'localhost'`. */
  host?: string;
  /** Default 7817. */
  port?: number;
  /** Sent as `authorization: Bearer <token>`. */
  token?: string;
  /** For a server whose security plug-in reads another key: the token is sent bare under this one. */
  tokenHeader?: string;
  /** Given to each metric that has no policy yet. NSDb never changes a metric's policy. */
  retention?: Duration;
  /** As `retention`. The server's default is 30 days. */
  shardInterval?: Duration;
  /** For each call. Default 10 s. */
  timeout?: Duration;
  /** Default `'at_least_once'`. The other never sends a bit twice, and loses those that fail. */
  delivery?: (typeof DELIVERIES)[number];
  /** Attempts at a bit, in all, before the pipeline is told of an outage. Default 10. */
  retries?: number;
  /** Default 500 ms. */
  retryInterval?: Duration;
  /** NSDb takes one bit a call. At this many open calls, the sink waits. Default 256. */
  maxInFlight?: number;
  clock?: Clock;
}

/**
 * Writes a mapping's bits to NSDb over gRPC, at least once.
 * @example
 * declare const mapping: BitMapping;
 * const sink = new NsdbSink({ host: 'nsdb.internal', mapping, retention: '30d' });
 */
export class NsdbSink implements Sink {
  /** Small, as a crash repeats the segments in flight and NSDb keeps the repeats. */
  readonly flush: FlushPolicy = { bytes: 256 * 1024, intervalMs: 1000 };
  readonly #mapping: BitMapping;
  readonly #setup: WriteSetup;
  readonly #limit: InFlightLimit;
  /** By partition: what got through of its latest segment, which the pipeline may offer again. */
  readonly #latest = new Map<string, { segmentId: string; settled: Set<string> }>();

  constructor(options: NsdbSinkOptions) {
    const { mapping, clock = systemClock } = options;
    const client = new NsdbClient({
      address: addressOf(options),
      timeoutMs: durationMs('timeout', options.timeout ?? 10_000, 1),
      headers: headersOf(options),
    });
    const policy = {
      retentionMs: durationMs('retention', options.retention ?? 0),
      shardIntervalMs: durationMs('shardInterval', options.shardInterval ?? 0),
    };
    this.#mapping = mapping;
    this.#limit = new InFlightLimit(integerOption('maxInFlight', options.maxInFlight ?? 256));
    this.#setup = {
      client,
      clock,
      catalog: new MetricCatalog(client, policy, clock),
      atMostOnce:
        oneOf('delivery', options.delivery ?? 'at_least_once', DELIVERIES) === 'at_most_once',
      attempts: integerOption('retries', options.retries ?? 10, 0),
      retryIntervalMs: durationMs('retryInterval', options.retryInterval ?? 500),
      stats: { stored: 0, retried: 0, dropped: 0 },
    };
    checkAtStart(() => {
      for (const { row, namedCells } of mapping.statements) {
        checkAddress(row);
        for (const { name } of namedCells) checkFieldName(name);
      }
    });
  }

  async open({ topics, signal }: OpenContext): Promise<void> {
    this.#mapping.checkTopics(topics);
    try {
      await abortable(this.#checkServer(), signal);
    } catch (cause) {
      if (!hasCode(cause, 'NSDB_UNAVAILABLE')) throw cause;
      const message = `${messageOf(cause)} Check the host and the gRPC port.`;
      throw new MillraceError('NSDB_UNREACHABLE', message, { cause });
    }
  }

  async write(segment: Segment, context: WriteContext): Promise<void> {
    // Nothing tells how much of it the last owner sent.
    if (this.#setup.atMostOnce && segment.replayed) return;
    const key = partitionKey(segment);
    const earlier = this.#latest.get(key);
    const settled = earlier?.segmentId === segment.id ? earlier.settled : new Set<string>();
    this.#latest.set(key, { segmentId: segment.id, settled });
    const mapper = this.#mapping.mapperFor(segment.topic);
    const write = new SegmentWrite(this.#setup, mapper, segment, context, settled);
    await this.#limit.run(write.tasks(), context.signal);
  }

  stats(): NsdbStats {
    return { ...this.#setup.stats };
  }

  async close(): Promise<void> {
    this.#latest.clear();
    await this.#setup.client.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #checkServer(): Promise<void> {
    const { client, catalog } = this.#setup;
    if (!(await client.call(checkHealth, '')).serving) {
      throw new MillraceError('NSDB_UNAVAILABLE', 'NSDb says that it is not serving.');
    }
    // The health check needs no token, so only these calls show a wrong one.
    for (const { row, hasFixedAddress } of this.#mapping.statements) {
      if (hasFixedAddress) await catalog.get(row);
    }
  }
}

function addressOf({ host = 'localhost', port = 7817 }: NsdbSinkOptions): string {
  if (integerOption('port', port) > 65_535) {
    throw new MillraceError('INVALID_OPTION', `port must be 65535 at most, but is ${port}.`);
  }
  if (isIPv6(host)) return `[${host}]:${port}`;
  if (/^[\w.-]+$/.test(host)) return `${host}:${port}`;
  throw new MillraceError(
    'INVALID_OPTION',
    'host must be a name or an IP address, with no scheme or port.',
  );
}

function headersOf({ token, tokenHeader }: NsdbSinkOptions): Record<string, string> {
  if (token === undefined) return {};
  const value = headerValue('token', token);
  if (tokenHeader === undefined) return { authorization: `Bearer ${value}` };
  if (/^[\w.-]+$/.test(tokenHeader)) return { [tokenHeader]: value };
  throw new MillraceError(
    'INVALID_OPTION',
    'tokenHeader may have letters, digits, _, . and - only.',
  );
}
