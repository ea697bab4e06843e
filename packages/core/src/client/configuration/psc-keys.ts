// Every key that a psc.* file may hold. Keys are given without their section's prefix.

export type Section = 'consumer' | 'producer' | 'metadata';

export const SECTIONS: readonly Section[] = ['consumer', 'producer', 'metadata'];

/** They tune parts that this client does not have, or that tune themselves. */
const WITHOUT_EFFECT = {
  all: [
    'buffer.send.bytes',
    'buffer.receive.bytes',
    'metadata.age.max.ms',
    'connections.max.idle.ms',
    'reconnect.backoff.ms',
    'reconnect.backoff.max.ms',
    'retry.backoff.ms',
    'retry.backoff.max.ms',
    'client.dns.lookup',
    'ssl.enabled.protocols',
    'ssl.protocol',
    'ssl.truststore.password',
    'ssl.keymanager.algorithm',
    'ssl.trustmanager.algorithm',
    'ssl.secure.random.implementation',
    'ssl.endpoint.identification.algorithm',
  ],
  consumer: [
    'partition.fetch.max.bytes',
    'fetch.min.bytes',
    'fetch.max.wait.ms',
    'heartbeat.interval.ms',
    'check.crcs',
    'allow.auto.create.topics',
    'default.api.timeout.ms',
    'kafka.consumer.class',
  ],
  producer: [
    'retries',
    'idempotence.enabled',
    'inflight.requests.per.connection.max',
    'max.block.ms',
  ],
  metadata: [],
  psc: [
    'auto.resolution.enabled',
    'auto.resolution.retry.count',
    'proactive.ssl.reset.enabled',
    'config.logging.enabled',
    'config.topic.uri',
    'project',
    'environment.provider.class',
    'metrics.reporting.enabled',
    'metrics.reporter.class',
    'metrics.reporter.parallelism',
    'metrics.host',
    'metrics.port',
    'metrics.frequency.ms',
  ],
};

const WITH_EFFECT = {
  all: [
    'client.id',
    'client.rack',
    'bootstrap.servers',
    'request.timeout.ms',
    'security.protocol',
    'socket.connection.setup.timeout.ms',
    'sasl.mechanism',
    'sasl.jaas.config',
    'ssl.key.password',
    'ssl.keystore.location',
    'ssl.keystore.password',
    'ssl.keystore.type',
    'ssl.keystore.key',
    'ssl.keystore.certificate.chain',
    'ssl.truststore.location',
    'ssl.truststore.type',
    'ssl.truststore.certificates',
    'interceptors.raw.classes',
    'interceptors.typed.classes',
  ],
  consumer: [
    'group.id',
    'group.instance.id',
    'key.deserializer',
    'value.deserializer',
    'offset.auto.reset',
    'commit.auto.enabled',
    'auto.commit.interval.ms',
    'isolation.level',
    'poll.messages.max',
    'poll.timeout.ms',
    'poll.interval.max.ms',
    'session.timeout.ms',
    'assignment.strategy.class',
    'fetch.max.bytes',
    'message.listener',
  ],
  producer: [
    'acks',
    'key.serializer.class',
    'value.serializer.class',
    'compression.type',
    'batch.duration.max.ms',
    'batch.size.bytes',
    'buffer.memory.bytes',
    'request.size.max.bytes',
    'delivery.timeout.ms',
    'transactional.id',
    'transaction.timeout.ms',
  ],
  metadata: [],
  psc: [
    'discovery.topic.uri.prefixes',
    'discovery.connection.urls',
    'discovery.security.protocols',
    'discovery.connection.url',
    'discovery.security.protocol',
    'discovery.fallback.file',
  ],
} as const;

export type PscKey = (typeof WITH_EFFECT)[keyof typeof WITH_EFFECT][number];

/** PSC's name for each of Kafka's keys that it renames. Both are accepted. */
const PSC_NAMES: ReadonlyMap<string, string> = new Map([
  ['send.buffer.bytes', 'buffer.send.bytes'],
  ['receive.buffer.bytes', 'buffer.receive.bytes'],
  ['metadata.max.age.ms', 'metadata.age.max.ms'],
  ['auto.offset.reset', 'offset.auto.reset'],
  ['enable.auto.commit', 'commit.auto.enabled'],
  ['max.poll.records', 'poll.messages.max'],
  ['max.poll.interval.ms', 'poll.interval.max.ms'],
  ['max.partition.fetch.bytes', 'partition.fetch.max.bytes'],
  ['partition.assignment.strategy', 'assignment.strategy.class'],
  ['key.serializer', 'key.serializer.class'],
  ['value.serializer', 'value.serializer.class'],
  ['linger.ms', 'batch.duration.max.ms'],
  ['batch.size', 'batch.size.bytes'],
  ['buffer.memory', 'buffer.memory.bytes'],
  ['max.request.size', 'request.size.max.bytes'],
  ['enable.idempotence', 'idempotence.enabled'],
  ['max.in.flight.requests.per.connection', 'inflight.requests.per.connection.max'],
]);

function fullKeys(table: Record<Section | 'all' | 'psc', readonly string[]>): string[] {
  return [
    ...table.psc.map((key) => `psc.${key}`),
    ...SECTIONS.flatMap((section) =>
      [...table.all, ...table[section]].map((key) => `psc.${section}.${key}`),
    ),
  ];
}

export const KEYS_WITHOUT_EFFECT: ReadonlySet<string> = new Set(fullKeys(WITHOUT_EFFECT));
export const KNOWN_KEYS: ReadonlySet<string> = new Set([
  ...fullKeys(WITH_EFFECT),
  ...KEYS_WITHOUT_EFFECT,
]);

/** The key in lower case, and under PSC's name. */
export function canonicalKey(typed: string): string {
  const key = typed.trim().toLowerCase();
  return key.replace(/(?<=^psc\.[a-z]+\.).*/, (name) => PSC_NAMES.get(name) ?? name);
}
