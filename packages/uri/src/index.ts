export {
  parseBrokers,
  type Endpoint,
  type SaslOptions,
  type ServiceDiscoveryProvider,
} from './endpoint.js';
export { checkTopicName } from './name-rules.js';
export { StaticDiscovery } from './static-discovery.js';
export { TopicRn } from './topic-rn.js';
export { TopicUri } from './topic-uri.js';
export { UriError } from './uri-error.js';
