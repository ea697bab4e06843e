export {
  parseConnectorConfig,
  type ConnectorConfig,
  type ConnectorOverrides,
} from './config/connector-config.js';
export type { Duration } from './duration.js';
export { InfluxSink, type InfluxSinkOptions } from './influx/influx-sink.js';
export type { FieldType, TimestampUnit } from './kcql/statement.js';
export { BitMapping, type FunctionMappingOptions } from './mapping/bit-mapping.js';
export type { Bit, BitInput, FieldValue } from './mapping/bit.js';
export type { MappingFunction } from './mapping/function-mapper.js';
export type { MappingKeys } from './mapping/mapping-keys.js';
export type { MappingOptions } from './mapping/options.js';
export { NsdbSink, type NsdbSinkOptions } from './nsdb/nsdb-sink.js';
export type { NsdbStats } from './nsdb/segment-write.js';
