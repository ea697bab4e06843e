import { MillraceError, type Clock } from '@millrace/core';
import { metricKey, type MetricAddress } from '../mapping/bit.js';
import { describeMetric, initMetric } from './messages.js';
import { Metric } from './metric.js';
import type { NsdbClient } from './nsdb-client.js';
import { checkAddress } from './server-rules.js';

/** 0 is the server's default: no retention, and shards of 30 days. */
export interface MetricPolicy {
  retentionMs: number;
  shardIntervalMs: number;
}

/** Someone may give a metric a retention later, and from then on NSDb drops bits outside it. */
const MAX_AGE_MS = 60_000;
/** Past this many, the one that was described longest ago is forgotten. */
const MAX_METRICS = 10_000;

/** Initializes and describes metrics as they come up. */
export class MetricCatalog {
  private readonly entries = new Map<string, { metric: Promise<Metric>; askedAt: number }>();

  constructor(
    private readonly client: NsdbClient,
    private readonly policy: MetricPolicy,
    private readonly clock: Clock,
  ) {}

  /** Throws `BadRecord` for an address that NSDb cannot serve. */
  get(address: MetricAddress): Promise<Metric> {
    const key = metricKey(address);
    const entry = this.entries.get(key);
    if (entry && this.clock.now() - entry.askedAt < MAX_AGE_MS) return entry.metric;
    checkAddress(address);
    const { db, namespace, metric: name } = address;
    const metric = this.load({ db, namespace, metric: name });
    metric.catch(() => this.entries.delete(key));
    this.entries.delete(key);
    this.entries.set(key, { metric, askedAt: this.clock.now() });
    if (this.entries.size > MAX_METRICS)
      this.entries.delete(this.entries.keys().next().value ?? '');
    return metric;
  }

  /** Asks the server again, unless that has been done since `stale` was handed out. */
  async refresh(address: MetricAddress, stale: Metric): Promise<void> {
    const cached = this.get(address);
    if ((await cached) === stale && this.get(address) === cached) {
      this.entries.delete(metricKey(address));
    }
  }

  private async load(address: MetricAddress): Promise<Metric> {
    if (this.policy.retentionMs > 0 || this.policy.shardIntervalMs > 0) {
      const { succeeded, error } = await this.client.call(initMetric, {
        ...address,
        ...this.policy,
      });
      if (!succeeded && !error.includes('already exist'))
        throw failure('initialize', address, error);
    }
    const description = await this.client.call(describeMetric, address);
    if (!description.succeeded) throw failure('describe', address, description.error);
    return new Metric(description);
  }
}

/** The requests hold nothing that the server could find wrong, so the fault is its own. */
function failure(verb: string, { metric }: MetricAddress, error: string): MillraceError {
  const message = `NSDb could not ${verb} the metric ${metric}: ${error}`;
  return new MillraceError('NSDB_UNAVAILABLE', message, { retriable: true });
}
