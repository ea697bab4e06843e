export { JsonReader, type JsonKind, type JsonPath, type JsonReaderOptions } from './json-reader.js';
export { epochToMs, parseIsoTimestamp, type EpochUnit } from './timestamps.js';
