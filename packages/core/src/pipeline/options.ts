import { integerOption, MillraceError } from '../errors.js';
import type { ObserveOptions } from '../observe/observable.js';
import type { ConnectionOptions } from '../routing/connection-options.js';
import type { OffsetQuery } from '../transport/transport.js';
import type { FlushPolicy, Sink } from './sink.js';
import type { Transform } from './transform.js';

const MIB = 1024 * 1024;

export interface PipelineOptions extends ConnectionOptions, ObserveOptions {
  /** Plain names or URIs. */
  topics: readonly string[];
  /** One group per destination. Processes that share it share the work. */
  groupId: string;
  /** A function is called once per topic, with its plain name and its entry in `topics`. */
  sink: Sink | ((topic: string, address: string) => Sink);
  /** The defaults are the sink's, or else 1 MiB and 1 s. */
  flush?: FlushPolicy;
  transform?: Transform;
  /** Where a group with no commit starts. Default `'earliest'`. */
  from?: OffsetQuery;
  /** Takes what the sink rejects, and what the transform throws on. */
  deadLetter?: Sink;
  /** When Kafka has lost records that were not stored yet. Default `'stop'`. */
  onDataLoss?: 'stop' | 'continue';
  /** For fetches, open segments and writes together. At the bound, reading waits. Default 256 MiB. */
  maxBufferedBytes?: number;
  /** Per cluster. Default 32. */
  maxConcurrentWrites?: number;
  /** How long a dead process keeps its partitions. Default 30 s. */
  sessionTimeoutMs?: number;
  /** How long a stop or a handover waits for the sink before it just leaves. Default 25 s. */
  shutdownTimeoutMs?: number;
}

type Defaulted =
  | 'from'
  | 'onDataLoss'
  | 'maxBufferedBytes'
  | 'maxConcurrentWrites'
  | 'sessionTimeoutMs'
  | 'shutdownTimeoutMs';

export type Settings = PipelineOptions & Required<Pick<PipelineOptions, Defaulted>>;

export function settingsOf(options: PipelineOptions): Settings {
  // JavaScript callers have no compiler to catch these.
  const given: Partial<Record<keyof PipelineOptions, unknown>> = options;
  const { topics, groupId, from = 'earliest', onDataLoss = 'stop' } = given;
  expect(Array.isArray(topics) && topics.length > 0, 'topics must list at least one name or URI');
  expect(typeof groupId === 'string' && groupId !== '', 'groupId must name a consumer group');
  expect(
    from === 'earliest' || from === 'latest' || Number.isSafeInteger(fieldOf(from, 'timestamp')),
    "from must be 'earliest', 'latest' or { timestamp } in milliseconds",
  );
  expect(
    onDataLoss === 'stop' || onDataLoss === 'continue',
    "onDataLoss must be 'stop' or 'continue'",
  );
  expect(
    ['undefined', 'function'].includes(typeof given.transform),
    'transform must be a function',
  );
  if (typeof options.sink !== 'function') flushPolicyOf(options, options.sink);
  if (options.deadLetter) expectSink('deadLetter', options.deadLetter);
  return {
    ...options,
    from: options.from ?? 'earliest',
    onDataLoss: options.onDataLoss ?? 'stop',
    maxBufferedBytes: integerOption(
      'maxBufferedBytes',
      options.maxBufferedBytes ?? 256 * MIB,
      1024,
    ),
    maxConcurrentWrites: integerOption('maxConcurrentWrites', options.maxConcurrentWrites ?? 32),
    sessionTimeoutMs: integerOption('sessionTimeoutMs', options.sessionTimeoutMs ?? 30_000),
    shutdownTimeoutMs: integerOption('shutdownTimeoutMs', options.shutdownTimeoutMs ?? 25_000, 0),
  };
}

export function flushPolicyOf({ flush }: PipelineOptions, sink: Sink): Required<FlushPolicy> {
  expectSink('sink', sink);
  return {
    bytes: integerOption('flush.bytes', flush?.bytes ?? sink.flush?.bytes ?? MIB),
    intervalMs: integerOption(
      'flush.intervalMs',
      flush?.intervalMs ?? sink.flush?.intervalMs ?? 1000,
      0,
    ),
  };
}

function expectSink(name: string, sink: unknown): void {
  expect(typeof fieldOf(sink, 'write') === 'function', `${name} must have a write method`);
}

function fieldOf(value: unknown, name: string): unknown {
  return (value as Record<string, unknown> | null | undefined)?.[name];
}

export function expect(holds: boolean, rule: string): void {
  if (!holds) throw new MillraceError('INVALID_OPTION', `The pipeline's ${rule}.`);
}
