export { abortable, backoffMs, sleep, systemClock, type Clock } from './clock.js';
export {
  choiceOption,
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
export type {
  Encoder,
  FlushPolicy,
  ObjectWriter,
  OpenContext,
  Partitioner,
  Segment,
  Sink,
  SourcePartition,
  StoredRange,
  WriteContext,
} from './pipeline/sink.js';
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
export type {
  Appended,
  Assignor,
  Commit,
  Compression,
  GroupListener,
  GroupMember,
  GroupOptions,
  Isolation,
  MemberIdentity,
  OffsetQuery,
  Position,
  ReadFailure,
  ReadProgress,
  ReadResult,
  Reader,
  ReaderOptions,
  RetryListener,
  TopicDescription,
  Transport,
  Writer,
  WriterOptions,
} from './transport/transport.js';

export type {
  ConnectionOptions,
  TransportContext,
  TransportFactory,
} from './routing/connection-options.js';
export { Router, type Route } from './routing/router.js';

export { nearestName } from './config-text/nearest-name.js';
export { parseProperties } from './config-text/properties.js';
export { serdes, type Deserializer, type Serde, type Serializer } from './records/serdes.js';
export { RecordError, type RecordPosition } from './client/client-errors.js';
export type { RetryEvent } from './client/outage.js';
export type {
  MessageId,
  OutgoingMessage,
  ProducerInterceptor,
  ProducerMessage,
} from './client/producer/messages.js';
export { partitionForKey } from './client/producer/murmur2.js';
export type {
  ProducerEvents,
  ProducerOptions,
  ProducerStats,
} from './client/producer/producer-options.js';
export { PscProducer } from './client/producer/psc-producer.js';
export { SendBatchError, type SendFailure } from './client/producer/send-call.js';
export type { Transaction, TransactionOptions } from './client/producer/transactor.js';
export type { TopicSelector } from './client/consumer/clusters.js';
export type {
  ConsumerEvents,
  ConsumerInterceptor,
  ConsumerMessage,
  ConsumerOptions,
  ConsumerStats,
  NextOffset,
  PartitionLag,
  RebalanceListener,
} from './client/consumer/consumer-options.js';
export type { CommitTarget } from './client/consumer/offsets.js';
export type { PartitionSelector } from './client/consumer/pauses.js';
export { PscConsumer, type ReadOptions } from './client/consumer/psc-consumer.js';
export {
  PscMetadataClient,
  type MetadataCallOptions,
  type PartitionsInput,
} from './client/metadata-client.js';
export { TopicSink, type TopicSinkOptions } from './client/topic-sink.js';
export { PscConfiguration } from './client/configuration/psc-configuration.js';
export type { PscProperties } from './client/configuration/psc-values.js';

export {
  JsonReader,
  type JsonKind,
  type JsonPath,
  type JsonReaderOptions,
} from './json/json-reader.js';
export { epochToMs, parseIsoTimestamp, type EpochUnit } from './json/timestamps.js';

export type { Codec, CodecName } from './compression/codec.js';
export { loadCodec } from './compression/load-codec.js';

export type { MemoryRequest, Fault, FaultHook, Operation } from './memory/faults.js';
export { ManualClock } from './memory/manual-clock.js';
export type { MemoryTopicOptions } from './memory/memory-cluster.js';
export { MemoryTransport, type MemoryTransportOptions } from './memory/memory-transport.js';
export type { MemoryRecord } from './memory/seed-topic.js';

export { KafkaTransport } from './kafka/kafka-transport.js';
export type { KafkaTransportOptions } from './kafka/options.js';

export { MemqTransport } from './memq/memq-transport.js';
export type { MemqNotification } from './memq/notification.js';
export type { MemqTransportOptions } from './memq/options.js';
