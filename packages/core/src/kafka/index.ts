export { KafkaTransport } from './kafka-transport.js';
export type { KafkaTransportOptions } from './options.js';
