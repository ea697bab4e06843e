export { abortable, backoffMs, sleep, systemClock, type Clock } from './clock.js';
export {
  hasCode,
  integerOption,
  isRetriable,
  messageOf,
  MillraceError,
  type MillraceErrorOptions,
} from './errors.js';
export type {
  DiagnosticsMessage,
  Health,
  Logger,
  Meter,
  ObserveOptions,
} from './observe/observable.js';
export type { PartitionStats, PipelineEvents, PipelineStats } from './pipeline/events.js';
export type { PipelineOptions } from './pipeline/options.js';
export { Pipeline, type RunOptions } from './pipeline/pipeline.js';
export type { Transform, Transformed } from './pipeline/transform.js';
export { segmentOf } from './pipeline/segment.js';
export type * from './pipeline/sink.js';
export { BatchBuilder, type RecordInput } from './records/batch-builder.js';
export {
  partitionKey,
  type Bytes,
  type Header,
  type HeadersInput,
  type Message,
  type TopicPartition,
} from './records/message.js';
export { RecordBatch } from './records/record-batch.js';
export { checkSink, type SinkCheck, type SinkFault } from './testing/check-sink.js';
export { makeSegment, makeWriteContext, type TestRecord } from './testing/make-segment.js';
export { recordsBetween } from './transport/records-between.js';
export type * from './transport/transport.js';

export * from './client/index.js';
export * from './compression/index.js';
export * from './json/index.js';
export * from './kafka/index.js';
export * from './memory/index.js';
export * from './memq/index.js';
export * from './routing/index.js';
