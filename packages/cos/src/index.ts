export type { ArchiveLocation } from './archive/archive.js';
export { gzip, zstd, type CompressionOptions } from './encoders/compressed.js';
export type { ObjectContext, ObjectEncoder } from './encoders/encoder.js';
export { envelope } from './encoders/envelope.js';
export { lines, type LinesOptions } from './encoders/lines.js';
export { byJsonDate, type JsonDateOptions } from './partitioners/by-json-date.js';
export { byJsonField, type JsonFieldOptions } from './partitioners/by-json-field.js';
export { byOffset, byTimestamp, byTopic, type OffsetOptions } from './partitioners/by-record.js';
export { compose } from './partitioners/compose.js';
export { hiveFolder } from './partitioners/hive.js';
export type { Granularity, TimeOptions } from './partitioners/time-folders.js';
export { ObjectStorageSink, type ObjectStorageSinkOptions } from './sink/object-storage-sink.js';
export { FileStore, type FileStoreOptions } from './stores/file-store.js';
export { MemoryStore } from './stores/memory-store.js';
export type {
  ListOptions,
  ObjectStore,
  PutOptions,
  RequestOptions,
} from './stores/object-store.js';
export { S3Store, type S3StoreOptions } from './stores/s3-store.js';
