export { nearestName } from '../config-text/nearest-name.js';
export { parseProperties } from '../config-text/properties.js';
export { serdes, type Deserializer, type Serde, type Serializer } from '../records/serdes.js';
export { RecordError, type RecordPosition } from './client-errors.js';
export type { RetryEvent } from './outage.js';
export type {
  MessageId,
  OutgoingMessage,
  ProducerInterceptor,
  ProducerMessage,
} from './producer/messages.js';
export { partitionForKey } from './producer/murmur2.js';
export type {
  ProducerEvents,
  ProducerOptions,
  ProducerStats,
} from './producer/producer-options.js';
export { PscProducer } from './producer/psc-producer.js';
export { SendBatchError, type SendFailure } from './producer/send-call.js';
export type { Transaction, TransactionOptions } from './producer/transactor.js';
export type { TopicSelector } from './consumer/clusters.js';
export type {
  ConsumerEvents,
  ConsumerInterceptor,
  ConsumerMessage,
  ConsumerOptions,
  ConsumerStats,
  NextOffset,
  PartitionLag,
  RebalanceListener,
} from './consumer/consumer-options.js';
export type { CommitTarget } from './consumer/offsets.js';
export type { PartitionSelector } from './consumer/pauses.js';
export { PscConsumer, type ReadOptions } from './consumer/psc-consumer.js';
export {
  PscMetadataClient,
  type MetadataCallOptions,
  type PartitionsInput,
} from './metadata-client.js';
export { TopicSink, type TopicSinkOptions } from './topic-sink.js';
export { PscConfiguration } from './configuration/psc-configuration.js';
export type { PscProperties } from './configuration/psc-values.js';
