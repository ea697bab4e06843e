import { parseBrokers } from '@millrace/uri';
import { COMPRESSIONS } from '../../compression/codec.js';
import { parseProperties } from '../../config-text/properties.js';
import { serdes, type Serde } from '../../records/serdes.js';
import type { ConnectionOptions } from '../../routing/connection-options.js';
import type { Assignor } from '../../transport/transport.js';
import { ISOLATIONS, type ConsumerOptions } from '../consumer/consumer-options.js';
import type { ProducerOptions } from '../producer/producer-options.js';
import { discoveryProviders } from './psc-discovery.js';
import { KEYS_WITHOUT_EFFECT, type PscKey, type Section } from './psc-keys.js';
import { securityOptions } from './psc-security.js';
import {
  checkedEntries,
  choicesOf,
  configError,
  defined,
  PscValues,
  type PscProperties,
} from './psc-values.js';

const STOCK_SERDE =
  /^(?:com\.pinterest\.psc\.serde\.|org\.apache\.kafka\.common\.serialization\.)?(\w+?)(?:(?:de)?serializer)?$/;

const ASSIGNORS: Record<string, Assignor> = {
  cooperativestickyassignor: 'cooperative-sticky',
  rangeassignor: 'range',
  roundrobinassignor: 'roundrobin',
};

/**
 * Builds the clients' options from PSC's `psc.*` properties: a file's text, or an object. A key that
 * is not set takes this library's default, not PSC's.
 * @example
 * const configuration = new PscConfiguration({
 *   'psc.discovery.connection.url': 'localhost:9092',
 *   'psc.consumer.group.id': 'billing',
 * });
 * const consumer = new PscConsumer(configuration.consumerOptions());
 */
export class PscConfiguration {
  /** The keys that were given and have no effect here, as they tune parts that only PSC has. */
  readonly ignoredKeys: readonly string[];
  // Truly private, so that logging a configuration shows no password.
  readonly #entries: ReadonlyMap<string, string>;

  /** Throws for an unknown key. Values are checked by the method that reads them. */
  constructor(properties: string | PscProperties) {
    if (ArrayBuffer.isView(properties)) {
      throw configError("The properties are bytes. Read the file as text, with 'utf8'.");
    }
    this.#entries = checkedEntries(
      typeof properties === 'string' ? parseProperties(properties) : properties,
    );
    this.ignoredKeys = [...this.#entries.keys()].filter((key) => KEYS_WITHOUT_EFFECT.has(key));
  }

  /** `overrides` win over the properties, and stand in for Java classes that those name. */
  consumerOptions<Value = unknown, Key = unknown>(
    overrides: ConsumerOptions<Value, Key> = {},
  ): ConsumerOptions<Value, Key> {
    const values = this.#section('consumer');
    requireInCode(values, overrides.interceptors);
    if (values.secret('message.listener')) {
      throw configError(`Remove ${values.nameOf('message.listener')}, and read with for await.`);
    }
    const options: ConsumerOptions<Value, Key> = {
      groupId: values.name('group.id'),
      instanceId: values.name('group.instance.id'),
      keyDeserializer:
        overrides.keyDeserializer ?? serdeOf(values, 'key.deserializer', 'keyDeserializer'),
      valueDeserializer:
        overrides.valueDeserializer ?? serdeOf(values, 'value.deserializer', 'valueDeserializer'),
      from: values.choice('offset.auto.reset', choicesOf(['earliest', 'latest'] as const)),
      autoCommit: values.choice('commit.auto.enabled', { true: true, false: false }),
      autoCommitIntervalMs: values.integer('auto.commit.interval.ms'),
      isolation: values.choice('isolation.level', choicesOf(ISOLATIONS)),
      maxPollRecords: values.integer('poll.messages.max'),
      pollTimeoutMs: values.integer('poll.timeout.ms', 0),
      rebalanceTimeoutMs: values.integer('poll.interval.max.ms'),
      sessionTimeoutMs: values.integer('session.timeout.ms'),
      maxBufferedBytes: values.integer('fetch.max.bytes'),
      assignors:
        overrides.assignors ??
        values
          .list('assignment.strategy.class')
          ?.map((name) =>
            values.pick('assignment.strategy.class', name.split('.').at(-1) ?? '', ASSIGNORS),
          ),
    };
    return { ...defined(options), ...this.#connection(values, overrides) };
  }

  /** `overrides` win over the properties, and stand in for Java classes that those name. */
  producerOptions<Value = unknown, Key = unknown>(
    overrides: ProducerOptions<Value, Key> = {},
  ): ProducerOptions<Value, Key> {
    const values = this.#section('producer');
    requireInCode(values, overrides.interceptors);
    const options: ProducerOptions<Value, Key> = {
      keySerializer:
        overrides.keySerializer ?? serdeOf(values, 'key.serializer.class', 'keySerializer'),
      valueSerializer:
        overrides.valueSerializer ?? serdeOf(values, 'value.serializer.class', 'valueSerializer'),
      // Every send is answered with its offset, so 0 waits for the leader too.
      acks: values.choice('acks', { all: 'all', '-1': 'all', 1: 'leader', 0: 'leader' } as const),
      compression: values.choice('compression.type', choicesOf(COMPRESSIONS)),
      lingerMs: values.integer('batch.duration.max.ms', 0),
      maxBatchBytes: values.integer('batch.size.bytes'),
      maxBufferedBytes: values.integer('buffer.memory.bytes'),
      maxRecordBytes: values.integer('request.size.max.bytes'),
      deliveryTimeoutMs: values.integer('delivery.timeout.ms'),
      transactionalId: values.name('transactional.id'),
      transactionTimeoutMs: values.integer('transaction.timeout.ms'),
    };
    return { ...defined(options), ...this.#connection(values, overrides) };
  }

  /** For a `PscMetadataClient`, or with `'consumer'` for a `Pipeline`. */
  connectionOptions(
    section: Section = 'metadata',
    overrides: ConnectionOptions = {},
  ): ConnectionOptions {
    return this.#connection(this.#section(section), overrides);
  }

  #section(section: Section): PscValues {
    return new PscValues(this.#entries, `psc.${section}.`);
  }

  #connection<Options extends ConnectionOptions>(values: PscValues, overrides: Options): Options {
    const servers = values.list('bootstrap.servers');
    const discovery = discoveryProviders(new PscValues(this.#entries, 'psc.'));
    const options: ConnectionOptions = {
      brokers: servers && parseBrokers(servers, values.nameOf('bootstrap.servers')),
      discovery: discovery.length > 0 ? discovery : undefined,
      clientId: values.name('client.id'),
      rack: values.name('client.rack'),
      connectionTimeoutMs: values.integer('socket.connection.setup.timeout.ms'),
      requestTimeoutMs: values.integer('request.timeout.ms'),
      ...securityOptions(values, overrides),
    };
    return { ...defined(options), ...defined(overrides) };
  }
}

/** Takes the class name of a stock serde, or a name in `serdes`. */
function serdeOf<T>(values: PscValues, key: PscKey, option: string): Serde<T> | undefined {
  const className = values.list(key)?.join().toLowerCase();
  if (className === undefined) return undefined;
  const name = STOCK_SERDE.exec(className)?.[1]?.replace(/^byte(array|buffer)$/, 'bytes') ?? '';
  if (Object.hasOwn(serdes, name)) return serdes[name as keyof typeof serdes]() as Serde<T>;
  throw values.invalid(key, `name a stock serde, unless you pass ${option} in code`);
}

/** An interceptor may redact, so one that cannot run here is never passed over in silence. */
function requireInCode(values: PscValues, interceptors: readonly unknown[] | undefined): void {
  for (const key of ['interceptors.raw.classes', 'interceptors.typed.classes'] as const) {
    if (interceptors || !values.secret(key)) continue;
    throw configError(
      `${values.nameOf(key)} names Java classes. Pass the interceptors option in their place.`,
    );
  }
}
