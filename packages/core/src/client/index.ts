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
