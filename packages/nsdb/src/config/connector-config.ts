import { nearestName } from '@millrace/core';
import { durationMs } from '../duration.js';
import { FIELD_TYPES, TIMESTAMP_UNITS, type FieldType } from '../kcql/statement.js';
import { BitMapping } from '../mapping/bit-mapping.js';
import { oneOf, type MappingOptions } from '../mapping/options.js';
import { DELIVERIES, NsdbSink, type NsdbSinkOptions } from '../nsdb/nsdb-sink.js';
import { invalidConfig, readSettings } from './read-settings.js';

/** To spread into a `Pipeline`, beside the connection. */
export interface ConnectorConfig {
  topics: string[];
  /** The connector's name. */
  groupId: string;
  mapping: BitMapping;
  sink: NsdbSink;
}

/** These go before the config's own settings, so that a secret need not be in the file. */
export type ConnectorOverrides = Omit<NsdbSinkOptions, 'mapping'> & MappingOptions;

const KEYS = [
  'name',
  'topics',
  'nsdb.host',
  'nsdb.port',
  'nsdb.token',
  'nsdb.kcql',
  'nsdb.db',
  'nsdb.namespace',
  'nsdb.defaultValue',
  'nsdb.types',
  'nsdb.timestamp.unit',
  'nsdb.metric.retention.policy',
  'nsdb.shard.interval',
  'nsdb.timeout',
  'nsdb.semantic.delivery',
  'nsdb.at.least.once.retries',
  'nsdb.at.least.once.retry.interval',
  'nsdb.mapping.metrics',
  'nsdb.mapping.values',
  'nsdb.mapping.tags',
  'nsdb.mapping.timestamps',
  'value.converter',
] as const;
type Key = (typeof KEYS)[number];
type Settings = ReadonlyMap<Key, string>;

/** Settings of Connect's workers, which change nothing about what is stored. */
const ACCEPTED =
  /^(connector\.class|tasks\.max(\.enforce)?|(key|header)\.converter(\..*)?|value\.converter\.schemas\.enable|errors\.(log|retry)\..*|config\.action\.reload)$/;

/** Settings that do, and so cannot be passed over. */
const UNSUPPORTED: readonly [keys: RegExp, remedy: string][] = [
  [/^(transforms|predicates)/, "Use the pipeline's transform, or WHERE."],
  [/^errors\./, "Use the pipeline's deadLetter."],
  [/^consumer\.override\./, "Use the pipeline's own options."],
  [/^topics\.regex$/, 'List the topics in topics.'],
];

/** Such as `${file:/secrets.properties:db}`, which Connect would have replaced. */
const PLACEHOLDER = /\$\{\w+:/;

/**
 * Reads the config of NSDb's Kafka Connect sink: its JSON, as text or parsed, or `.properties`.
 * @example
 * declare const text: string;
 * const { topics, groupId, sink } = parseConnectorConfig(text, { token: process.env.NSDB_TOKEN });
 */
export function parseConnectorConfig(
  source: string | object,
  overrides: ConnectorOverrides = {},
): ConnectorConfig {
  const settings = checkedSettings(readSettings(source));
  const given = Object.fromEntries(
    Object.entries<unknown>({ ...overrides }).filter(([, value]) => value !== undefined),
  );
  const mapping = mappingOf(settings, { ...mappingOptionsOf(settings), ...given });
  const sink = new NsdbSink({ ...sinkOptionsOf(settings), ...given, mapping });
  const groupId = settings.get('name');
  if (!groupId) throw invalidConfig('The config has no name. It names the consumer group.');
  const topics = [...new Set(listOf(settings.get('topics')))];
  if (topics.length === 0)
    throw invalidConfig('The config has no topics. List them with commas between.');
  mapping.checkTopics(topics);
  return { topics, groupId, mapping, sink };
}

function checkedSettings(given: ReadonlyMap<string, string>): Settings {
  const settings = new Map<Key, string>();
  for (const [name, value] of given) {
    const lowerCase = name.toLowerCase();
    const key = KEYS.find((known) => known.toLowerCase() === lowerCase);
    if (key && PLACEHOLDER.test(value)) {
      throw invalidConfig(
        `${key} has a placeholder for one of Connect's config providers. Write the value in its ` +
          "place, or leave the setting out and give it in parseConnectorConfig's second argument.",
      );
    }
    if (key) settings.set(key, value);
    else if (!ACCEPTED.test(lowerCase)) throw unknownKey(name);
  }
  if (!/JsonConverter$/i.test(settings.get('value.converter') ?? 'JsonConverter')) {
    throw invalidConfig(
      "value.converter must be JsonConverter. Turn other formats into JSON in the pipeline's transform.",
    );
  }
  return settings;
}

function unknownKey(key: string): Error {
  const remedy = UNSUPPORTED.find(([keys]) => keys.test(key))?.[1];
  if (remedy) return invalidConfig(`The setting ${key} is not supported. ${remedy}`);
  if (/^(INSERT|UPSERT|SELECT|FROM|WHERE|WITH\w+)$/i.test(key)) {
    return invalidConfig(
      `A line starts with ${key}. In a .properties file, end each line of KCQL but the last with \\.`,
    );
  }
  const nearest = nearestName(key, [...KEYS, 'tasks.max', 'connector.class']);
  return invalidConfig(`There is no setting ${key}.${nearest ? ` Did you mean ${nearest}?` : ''}`);
}

function mappingOf(settings: Settings, options: MappingOptions): BitMapping {
  const kcql = settings.get('nsdb.kcql');
  if (kcql) return BitMapping.fromKcql(kcql, options);
  const metrics = settings.get('nsdb.mapping.metrics');
  if (!metrics)
    throw invalidConfig('The config has no mapping. Set nsdb.kcql or nsdb.mapping.metrics.');
  const values = settings.get('nsdb.mapping.values');
  const timestamps = settings.get('nsdb.mapping.timestamps');
  return BitMapping.fromKeys(
    { metrics, values, timestamps, tags: settings.get('nsdb.mapping.tags') },
    options,
  );
}

function mappingOptionsOf(settings: Settings): MappingOptions {
  const types = listOf(settings.get('nsdb.types')).map((entry): [string, FieldType] => {
    const [name = '', type = ''] = entry.split('=').map((part) => part.trim());
    return [name, oneOf(`In nsdb.types, the type after ${name}=`, type, FIELD_TYPES)];
  });
  return {
    db: settings.get('nsdb.db'),
    namespace: settings.get('nsdb.namespace'),
    defaultValue: settings.get('nsdb.defaultValue'),
    types: Object.fromEntries(types),
    timestampUnit: read(settings, 'nsdb.timestamp.unit', (key, text) =>
      oneOf(key, text, TIMESTAMP_UNITS),
    ),
  };
}

function sinkOptionsOf(settings: Settings): Omit<NsdbSinkOptions, 'mapping'> {
  return {
    host: settings.get('nsdb.host'),
    port: read(settings, 'nsdb.port', wholeNumber),
    token: settings.get('nsdb.token'),
    retention: read(settings, 'nsdb.metric.retention.policy', durationMs),
    shardInterval: read(settings, 'nsdb.shard.interval', durationMs),
    timeout: read(settings, 'nsdb.timeout', durationMs),
    delivery: read(settings, 'nsdb.semantic.delivery', (key, text) => oneOf(key, text, DELIVERIES)),
    retries: read(settings, 'nsdb.at.least.once.retries', wholeNumber),
    retryInterval: read(settings, 'nsdb.at.least.once.retry.interval', durationMs),
  };
}

function read<Value>(
  settings: Settings,
  key: Key,
  parse: (key: Key, text: string) => Value,
): Value | undefined {
  const text = settings.get(key);
  return text === undefined ? undefined : parse(key, text);
}

function wholeNumber(key: Key, text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw invalidConfig(`${key} must be a whole number, but is "${text}".`);
}

function listOf(text = ''): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}
