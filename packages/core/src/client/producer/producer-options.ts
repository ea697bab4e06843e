import { COMPRESSIONS } from '../../compression/codec.js';
import { choiceOption, integerOption, MillraceError } from '../../errors.js';
import type { Health, ObserveOptions } from '../../observe/observable.js';
import type { Bytes } from '../../records/message.js';
import type { Serializer } from '../../records/serdes.js';
import type { ConnectionOptions } from '../../routing/connection-options.js';
import type { Compression } from '../../transport/transport.js';
import type { RetryEvent } from '../outage.js';
import type { ProducerInterceptor } from './messages.js';

const MIB = 1024 * 1024;

export interface ProducerOptions<Value = Bytes, Key = Bytes>
  extends ConnectionOptions, ObserveOptions {
  /** Without one, a value is text or bytes. */
  valueSerializer?: Serializer<Value>;
  keySerializer?: Serializer<Key>;
  interceptors?: readonly ProducerInterceptor<NoInfer<Value>, NoInfer<Key>>[];
  /** Default `'none'`. */
  compression?: Compression;
  /** Default `'all'`, which is also idempotent. With `'leader'`, a failover can lose or double. */
  acks?: 'all' | 'leader';
  /** How long a batch that is not full waits for more. Default 0: until the end of the tick. */
  lingerMs?: number;
  /** Default 1,000,000. A larger record travels alone. A topic's lower limit is learned. */
  maxBatchBytes?: number;
  /** A larger record fails without being sent. Default 64 MiB. */
  maxRecordBytes?: number;
  /** Batches not yet acknowledged, for each cluster. At the bound, sends wait. Default 32 MiB. */
  maxBufferedBytes?: number;
  /** Sends that wait, for each cluster. At the bound, more fail with `BUFFER_FULL`. Default 256 MiB. */
  maxWaitingBytes?: number;
  /** How long an outage is retried before a send fails. Default 120 s. */
  deliveryTimeoutMs?: number;
  /** How long `close` waits for sends. Those left then fail. Default 30 s. */
  closeTimeoutMs?: number;
  /** Lets a restart fence the last run: see `initTransactions`. Default: a random one. */
  transactionalId?: string;
  /** How long the cluster lets a transaction stay open. */
  transactionTimeoutMs?: number;
}

export interface ProducerEvents {
  retry: RetryEvent;
  /** Once for each call that fails, even if nobody awaits it. */
  sendFailed: { error: unknown; records: number };
  transactionCommitted: { transactionalId: string };
  transactionAborted: { transactionalId: string; error: unknown };
}

export interface ProducerStats {
  health: Health;
  /** Acknowledged so far. */
  records: number;
  /** Acknowledged so far, before compression. */
  bytes: number;
  recordsPerSecond: number;
  bytesPerSecond: number;
  failedRecords: number;
  bufferedBytes: number;
  waitingBytes: number;
  retries: number;
}

type Limit = `max${string}Bytes` | 'lingerMs' | 'deliveryTimeoutMs' | 'closeTimeoutMs';

export type ProducerSettings = Required<
  Pick<ProducerOptions, Extract<keyof ProducerOptions, Limit> | 'compression' | 'acks'>
> &
  Pick<ProducerOptions, 'transactionTimeoutMs'>;

export function producerSettings<Value, Key>(
  options: ProducerOptions<Value, Key>,
): ProducerSettings {
  const { transactionTimeoutMs } = options;
  if (options.transactionalId === '') {
    throw new MillraceError(
      'INVALID_OPTION',
      'transactionalId is empty. Name it, or leave it out.',
    );
  }
  if (transactionTimeoutMs !== undefined)
    integerOption('transactionTimeoutMs', transactionTimeoutMs);
  return {
    compression: choiceOption('compression', options.compression ?? 'none', COMPRESSIONS),
    acks: choiceOption('acks', options.acks ?? 'all', ['all', 'leader'] as const),
    lingerMs: integerOption('lingerMs', options.lingerMs ?? 0, 0),
    maxBatchBytes: integerOption('maxBatchBytes', options.maxBatchBytes ?? 1_000_000),
    maxRecordBytes: integerOption('maxRecordBytes', options.maxRecordBytes ?? 64 * MIB),
    maxBufferedBytes: integerOption('maxBufferedBytes', options.maxBufferedBytes ?? 32 * MIB),
    maxWaitingBytes: integerOption('maxWaitingBytes', options.maxWaitingBytes ?? 256 * MIB),
    deliveryTimeoutMs: integerOption('deliveryTimeoutMs', options.deliveryTimeoutMs ?? 120_000),
    closeTimeoutMs: integerOption('closeTimeoutMs', options.closeTimeoutMs ?? 30_000, 0),
    transactionTimeoutMs,
  };
}
