export type {
  ConnectionOptions,
  TransportContext,
  TransportFactory,
} from './connection-options.js';
export { Router, type Route } from './router.js';
