export type { ArchiveLocation } from './archive/archive.js';
export {
  verifyArchive,
  type ArchiveReport,
  type OffsetRange,
  type PartitionReport,
  type VerifyOptions,
} from './archive/verify.js';
export { avro, type AvroOptions } from './encoders/avro/avro.js';
export { gzip, zstd, type CompressionOptions } from './encoders/compressed.js';
export type { ObjectContext, ObjectEncoder } from './encoders/encoder.js';
export { envelope } from './encoders/envelope.js';
export { lines, type LinesOptions } from './encoders/lines.js';
export { parquet, type ParquetOptions } from './encoders/parquet/parquet.js';
export type { ParquetSchema, ParquetType } from './encoders/parquet/schema.js';
export { parseBridgeConfig, type BridgeConfig, type BridgeOptions } from './ibm/bridge-config.js';
export { ibmClient, type IbmClientOptions } from './ibm/ibm-client.js';
export { byJsonDate, type JsonDateOptions } from './partitioners/by-json-date.js';
export { byJsonField, type JsonFieldOptions } from './partitioners/by-json-field.js';
export { byOffset, byTimestamp, byTopic, type OffsetOptions } from './partitioners/by-record.js';
export { compose } from './partitioners/compose.js';
export { hiveFolder } from './partitioners/hive.js';
export type { Granularity, TimeOptions } from './partitioners/time-folders.js';
export type {
  RestoreBound,
  RestoreOptions,
  RestoreProgress,
  RestoreTarget,
} from './restore/options.js';
export { restore } from './restore/restore.js';
export { ObjectStorageSink, type ObjectStorageSinkOptions } from './sink/object-storage-sink.js';
export { FileStore, type FileStoreOptions } from './stores/file-store.js';
export { MemoryStore } from './stores/memory-store.js';
export type { ObjectStore, PutOptions, RequestOptions } from './stores/object-store.js';
export { S3Store, type S3StoreOptions } from './stores/s3-store.js';
export { ArchiveTransport, type ArchiveTransportOptions } from './transport/archive-transport.js';
