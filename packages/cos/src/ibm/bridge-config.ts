import type { FlushPolicy, Partitioner } from '@millrace/core';
import { lines } from '../encoders/lines.js';
import { byJsonDate } from '../partitioners/by-json-date.js';
import { byOffset } from '../partitioners/by-record.js';
import { compose } from '../partitioners/compose.js';
import { ObjectStorageSink } from '../sink/object-storage-sink.js';
import type { ObjectStore } from '../stores/object-store.js';
import { S3Store } from '../stores/s3-store.js';
import { ConfigSection } from './config-section.js';
import { ibmClient, type IbmClientOptions } from './ibm-client.js';

const OFFSETS_PER_FOLDER = 1000;
const SETTINGS = [
  'credentials',
  'bucket',
  'uploadDurationThresholdSeconds',
  'uploadSizeThresholdKB',
  'inputFormat',
  'partitioning',
  'endpoint',
  'prefix',
];

export interface BridgeOptions {
  /** For a file that names none, as a pasted service credential does not. */
  endpoint?: string;
  /** Where tokens come from, in place of IBM's public IAM. */
  iamEndpoint?: string;
  /** Gives the store for the file's bucket, in place of the one that its credentials lead to. */
  store?: (bucket: string) => ObjectStore;
}

/** To spread into a `Pipeline`, beside the connection. */
export interface BridgeConfig {
  topics: string[];
  /** The bridge's name. */
  groupId: string;
  flush: FlushPolicy;
  sink: ObjectStorageSink;
}

/**
 * Reads the JSON of an IBM Event Streams bridge to Cloud Object Storage. Opens no connection.
 * @example
 * import { readFileSync } from 'node:fs';
 * const { topics, groupId, flush, sink } = parseBridgeConfig(readFileSync('bridge.json', 'utf8'));
 */
export function parseBridgeConfig(
  json: string | object,
  options: BridgeOptions = {},
): BridgeConfig {
  const given = Buffer.isBuffer(json) ? json.toString() : json;
  const bridge = new ConfigSection('', given).allowOnly(['name', 'topic', 'type', 'configuration']);
  if (!bridge.choice('type', ['objectStorageS3Out', 'objectStorageOut'])) bridge.missing('type');
  const groupId = bridge.text('name') ?? bridge.missing('name');
  const topic = bridge.text('topic') ?? bridge.missing('topic');
  const settings =
    bridge.section('configuration')?.allowOnly(SETTINGS) ?? bridge.missing('configuration');

  const bucket = settings.text('bucket') ?? settings.missing('bucket');
  const store =
    options.store?.(bucket) ??
    new S3Store({ bucket, client: ibmClient(readAccess(settings, options)) });
  const isJson = settings.choice('inputFormat', ['json']) !== undefined;
  const [outermost, ...inner] = settings.sections('partitioning').map(readPartitioner);
  const sink = new ObjectStorageSink({
    store,
    prefix: settings.text('prefix'),
    name: groupId,
    partitioner: compose(outermost ?? byOffset({ span: OFFSETS_PER_FOLDER }), ...inner),
    encoder: isJson ? lines() : lines({ extension: '.txt', contentType: 'text/plain' }),
  });
  const flush = {
    bytes: settings.count('uploadSizeThresholdKB', 1024) ?? sink.flush.bytes,
    intervalMs: settings.count('uploadDurationThresholdSeconds', 1000) ?? sink.flush.intervalMs,
  };
  return { topics: [topic], groupId, flush, sink };
}

function readPartitioner(section: ConfigSection): Partitioner {
  const type = section.choice('type', ['kafkaOffset', 'dateIso8601']) ?? section.missing('type');
  section.allowOnly(type === 'kafkaOffset' ? ['type'] : ['type', 'propertyName']);
  return type === 'kafkaOffset'
    ? byOffset({ span: OFFSETS_PER_FOLDER })
    : byJsonDate([section.text('propertyName') ?? section.missing('propertyName')]);
}

/** A pasted service credential has many more keys, which are left alone. */
function readAccess(settings: ConfigSection, options: BridgeOptions): IbmClientOptions {
  const credentials = settings.section('credentials') ?? settings.missing('credentials');
  const endpoint = credentials.text('endpoint') ?? settings.text('endpoint') ?? options.endpoint;
  if (!endpoint) {
    throw credentials.invalid(
      'endpoint',
      "is missing. Add the bucket's, such as s3.us.cloud-object-storage.appdomain.cloud; the " +
        '"endpoints" of a service credential is only a catalogue',
    );
  }
  const keys = credentials.section('cos_hmac_keys') ?? credentials;
  const accessKeyId = keys.text('access_key_id');
  const hmac = accessKeyId
    ? {
        accessKeyId,
        secretAccessKey: keys.text('secret_access_key') ?? keys.missing('secret_access_key'),
      }
    : undefined;
  const apiKey = credentials.text('apiKey');
  if (!hmac && !apiKey)
    throw credentials.invalid('apiKey', 'is missing. Give that, or cos_hmac_keys');
  return {
    endpoint,
    apiKey,
    hmac,
    resourceInstanceId: credentials.text('resourceInstanceId'),
    region: credentials.text('region'),
    iamEndpoint: options.iamEndpoint,
  };
}
