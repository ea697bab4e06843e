export { DnsSrvDiscovery, type DnsSrvDiscoveryOptions } from './dns-srv-discovery.js';
export {
  parseBrokers,
  type Endpoint,
  type SaslOptions,
  type ServiceDiscoveryProvider,
} from './endpoint.js';
export { EnvironmentDiscovery, type EnvironmentDiscoveryOptions } from './environment-discovery.js';
export { FileDiscovery } from './file-discovery.js';
export { checkTopicName } from './name-rules.js';
export { ServersetDiscovery, type ServersetDiscoveryOptions } from './serverset-discovery.js';
export { StaticDiscovery } from './static-discovery.js';
export { TopicRn } from './topic-rn.js';
export { TopicUri } from './topic-uri.js';
export { UriError } from './uri-error.js';
