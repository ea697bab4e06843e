import { choiceOption, integerOption, MillraceError } from '../../errors.js';
import type { Health, ObserveOptions } from '../../observe/observable.js';
import type { Message, TopicPartition } from '../../records/message.js';
import type { Deserializer } from '../../records/serdes.js';
import type { ConnectionOptions } from '../../routing/connection-options.js';
import { ASSIGNORS } from '../../transport/assignors.js';
import type { Assignor, Isolation, OffsetQuery } from '../../transport/transport.js';
import type { RecordError } from '../client-errors.js';
import type { RetryEvent } from '../outage.js';
import type { Intercepted } from '../producer/messages.js';

export const ISOLATIONS: readonly Isolation[] = ['read_committed', 'read_uncommitted'];

/** A null key or value stays null, whatever the deserializer. */
export type ConsumerMessage<Value = Buffer, Key = Buffer> = Message<Value | null, Key | null>;

/** Where reading goes on. It is not called `offset`, which always names a record. */
export interface NextOffset extends TopicPartition {
  readonly nextOffset: number;
}

/** Return a message to replace the one given, or null to drop it. A throw stops at that record. */
export interface ConsumerInterceptor<Value = Buffer, Key = Buffer> {
  /** Before the deserializers. */
  onConsumeRaw?(message: Message): Intercepted<Message | null>;
  /** After the deserializers. */
  onConsume?(message: ConsumerMessage<Value, Key>): Intercepted<ConsumerMessage<Value, Key> | null>;
  /** After a commit is stored. Its error goes to the logger. */
  onCommit?(offsets: readonly NextOffset[]): unknown;
}

/** Each is awaited while heartbeats go on. An error in one is thrown from the reading loop. */
export interface RebalanceListener {
  /** Before any of their records is handed out, so a `seek` here decides where they start. */
  onAssigned?(partitions: readonly TopicPartition[]): unknown;
  /** After the loop has finished what it holds of them. They can still be committed. */
  onRevoked?(partitions: readonly TopicPartition[]): unknown;
  /** They may already have new owners, and can no longer be committed. */
  onLost?(partitions: readonly TopicPartition[]): unknown;
}

export interface ConsumerOptions<Value = Buffer, Key = Buffer>
  extends ConnectionOptions, ObserveOptions {
  /** Needed to subscribe and to commit. */
  groupId?: string;
  /** Where a partition with no commit starts. Default `'earliest'`. */
  from?: OffsetQuery;
  /** Without one, a value is a Buffer. */
  valueDeserializer?: Deserializer<Value>;
  keyDeserializer?: Deserializer<Key>;
  interceptors?: readonly ConsumerInterceptor<NoInfer<Value>, NoInfer<Key>>[];
  /** Takes a record that failed to decode, which is skipped once this resolves. Default: throw. */
  onDecodeError?: (error: RecordError, raw: Message) => unknown;
  /** What to do where records were deleted or truncated before they were read. Default `'stop'`. */
  onDataLoss?: 'stop' | 'continue';
  /** Default true: commits what the loop has finished, which it shows by asking for more. */
  autoCommit?: boolean;
  /** Default 1 s. */
  autoCommitIntervalMs?: number;
  /** Default `'read_committed'`. */
  isolation?: Isolation;
  /** Default `['cooperative-sticky']`. Beside kafkajs consumers, put `'RoundRobinAssigner'` first. */
  assignors?: readonly Assignor[];
  /** Makes the member static: it keeps its partitions over a restart within the session timeout. */
  instanceId?: string;
  /** Default 30 s. */
  sessionTimeoutMs?: number;
  /** How long a rebalance waits for this member's handler and listener. Default 60 s. */
  rebalanceTimeoutMs?: number;
  /** Fetched ahead, for each cluster. At the bound, fetching stops. Default 16 MiB. */
  maxBufferedBytes?: number;
  /** The default for `poll`. Default 500. */
  maxPollRecords?: number;
  /** The default for `poll`. Default 500 ms. */
  pollTimeoutMs?: number;
  /** How often patterns are matched against the topics again. Default 30 s. */
  patternRefreshMs?: number;
  /** How long `close` tries to commit and leave. Default 10 s. */
  closeTimeoutMs?: number;
}

export interface ConsumerEvents {
  assigned: { partitions: readonly TopicPartition[] };
  revoked: { partitions: readonly TopicPartition[] };
  lost: { partitions: readonly TopicPartition[] };
  committed: { offsets: readonly NextOffset[] };
  /** An automatic commit failed. Unless a later one succeeds, its records will be read again. */
  commitFailed: { error: unknown };
  retry: RetryEvent;
  /** Reading went on past missing records. */
  dataLoss: { error: RecordError };
  /** `onDecodeError` took a record. */
  skipped: { error: RecordError };
  failed: { error: unknown };
}

export interface PartitionLag extends TopicPartition {
  /** From the first record that the loop has not finished to the partition's end. */
  readonly lagRecords: number;
}

export interface ConsumerStats {
  health: Health;
  /** Taken up for the loop so far, counted by batch. */
  records: number;
  bytes: number;
  recordsPerSecond: number;
  bytesPerSecond: number;
  /** Up to five seconds old. `lag()` asks the cluster. */
  lagRecords: number;
  /** The age of the oldest record that the loop is at, among partitions that lag. */
  lagSeconds: number;
  /** Delivered by the transport and not yet handed out. */
  bufferedBytes: number;
  retries: number;
  rebalances: number;
  partitions: (PartitionLag & { lagSeconds: number; paused: boolean })[];
}

type Optional = 'groupId' | 'instanceId';
type Passed =
  | keyof (ConnectionOptions & ObserveOptions)
  | `${string}Deserializer`
  | 'interceptors'
  | 'onDecodeError';

export type ConsumerSettings = Required<Omit<ConsumerOptions, Passed | Optional>> &
  Pick<ConsumerOptions, Optional>;

export function consumerSettings(options: ConsumerOptions<unknown, unknown>): ConsumerSettings {
  const { groupId, instanceId, assignors = ['cooperative-sticky'] } = options;
  if (groupId === '' || instanceId === '' || assignors.length === 0) {
    const problem =
      'groupId, instanceId and assignors cannot be empty. Fill each in or leave it out.';
    throw new MillraceError('INVALID_OPTION', problem);
  }
  const positive = (
    name: keyof ConsumerOptions & `${string}${'Ms' | 'Bytes' | 'Records'}`,
    fallback: number,
  ): number => integerOption(name, options[name] ?? fallback);
  return {
    groupId,
    instanceId,
    assignors: assignors.map((assignor) => choiceOption('Each assignor', assignor, ASSIGNORS)),
    from: checkOffsetQuery('from', options.from ?? 'earliest'),
    onDataLoss: choiceOption('onDataLoss', options.onDataLoss ?? 'stop', ['stop', 'continue']),
    autoCommit: choiceOption('autoCommit', options.autoCommit ?? true, [true, false]),
    isolation: choiceOption('isolation', options.isolation ?? 'read_committed', ISOLATIONS),
    autoCommitIntervalMs: positive('autoCommitIntervalMs', 1000),
    sessionTimeoutMs: positive('sessionTimeoutMs', 30_000),
    rebalanceTimeoutMs: positive('rebalanceTimeoutMs', 60_000),
    maxBufferedBytes: positive('maxBufferedBytes', 16 * 1024 * 1024),
    maxPollRecords: positive('maxPollRecords', 500),
    patternRefreshMs: positive('patternRefreshMs', 30_000),
    closeTimeoutMs: positive('closeTimeoutMs', 10_000),
    pollTimeoutMs: integerOption('pollTimeoutMs', options.pollTimeoutMs ?? 500, 0),
  };
}

export function checkOffsetQuery(name: string, query: OffsetQuery): OffsetQuery {
  if (typeof query !== 'object') return choiceOption(name, query, ['earliest', 'latest']);
  return { timestamp: integerOption(`${name}.timestamp`, query.timestamp, 0) };
}
