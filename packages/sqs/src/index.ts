export {
  parseMirrorConfig,
  type MirrorConfig,
  type MirrorOptions,
} from './mirror/mirror-config.js';
export * from './receive.js';
export { SqsSink, type SqsSinkOptions, type SqsSinkStats } from './send/sqs-sink.js';
