export { MemqTransport } from './memq-transport.js';
export type { MemqNotification } from './notification.js';
export type { MemqTransportOptions } from './options.js';
