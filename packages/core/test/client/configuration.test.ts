import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import {
  PscConfiguration,
  PscConsumer,
  PscMetadataClient,
  PscProducer,
  serdes,
} from '@millrace/core';
import { TopicUri } from '@millrace/uri';
import { describe, expect, onTestFinished, test } from 'vitest';
import { requireServer, servers } from '../../../../tools/servers/index.js';
import { closing, memoryCluster, take } from './support.js';

const MAIN = 'plaintext:/rn:kafka:dev:local_here::main:';

const TEXT = `# Billing
psc.consumer.client.id=billing-1
psc.consumer.group.id=billing
psc.consumer.value.deserializer=com.pinterest.psc.serde.IntegerDeserializer
psc.consumer.poll.messages.max=200
psc.consumer.commit.auto.enabled=false
psc.consumer.auto.offset.reset=earliest
psc.consumer.isolation.level=
psc.consumer.assignment.strategy.class=org.apache.kafka.clients.consumer.RangeAssignor
psc.producer.value.serializer.class=com.pinterest.psc.serde.IntegerSerializer
psc.producer.acks=-1
psc.producer.retries=3
`;

function scratchFile(content: string | Buffer): string {
  const directory = mkdtempSync(join(tmpdir(), 'millrace-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, 'file'), content);
  return join(directory, 'file');
}

test.each([
  ['clean', TEXT],
  ['as saved on Windows', `\uFEFF${TEXT.replaceAll('\n', ' \r\n')}`],
  [
    'as typed',
    TEXT.replace('=200', ' = "200"').replace('false', 'FALSE').replace('group.id', 'Group.ID'),
  ],
])('a file gives the same options, %s', (_, text) => {
  const configuration = new PscConfiguration(text);
  expect(configuration.consumerOptions()).toEqual({
    clientId: 'billing-1',
    groupId: 'billing',
    valueDeserializer: expect.anything(),
    maxPollRecords: 200,
    autoCommit: false,
    from: 'earliest',
    assignors: ['range'],
  });
  expect(configuration.ignoredKeys).toEqual(['psc.producer.retries']);
});

test('its options make clients that understand each other', async () => {
  const { transport } = memoryCluster();
  const configuration = new PscConfiguration(TEXT);
  await closing(new PscProducer(configuration.producerOptions({ transport }))).send({
    topic: 't',
    value: 7,
  });
  const consumer = closing(new PscConsumer(configuration.consumerOptions({ transport })));
  await consumer.subscribe('t');
  expect(await take(consumer, 1)).toMatchObject([{ value: 7 }]);
});

test.each([
  ['psc.consumer.gruop.id=a', /Did you mean psc.consumer.group.id\?/],
  ['linger.ms=5', /Did you mean psc.producer.batch.duration.max.ms\?/],
  ['psc.consumer.poll.messages.max=1,000', /poll.messages.max must be a whole number/],
  ['psc.consumer.group.id="billing"', /no quotes/],
  ['psc.consumer.group.id=billing # ours', /no comment/],
  ['psc.consumer.offset.auto.reset=none', /one of earliest, latest/],
  ['psc.consumer.poll.messages.max=1\npsc.consumer.max.poll.records=2', /set twice/],
  ['psc.consumer.value.deserializer=com.example.StringDeserializer', /pass valueDeserializer/],
  ['psc.consumer.interceptors.typed.classes=com.example.Redact', /interceptors option/],
  [
    'psc.discovery.topic.uri.prefixes=a,b\npsc.discovery.connection.urls=h:1',
    /2 topic.uri.prefixes, 1 connection.urls/,
  ],
  ['psc.consumer.security.protocol=SASL_SSL', /SASL needs/],
])('%j is refused', (text, message) => {
  expect(() => new PscConfiguration(text).consumerOptions()).toThrow(message);
});

test('code stands in for a Java class', () => {
  const valueDeserializer = serdes.json();
  const configuration = new PscConfiguration({
    'psc.consumer.value.deserializer': 'com.example.Avro',
  });
  expect(configuration.consumerOptions({ valueDeserializer })).toEqual({ valueDeserializer });
});

test("discovery follows PSC's priorities", async () => {
  const { discovery = [] } = new PscConfiguration({
    'psc.discovery.fallback.file': scratchFile(JSON.stringify({ [MAIN]: { connect: 'file:1' } })),
    'psc.discovery.connection.url': 'any:1',
    'psc.discovery.topic.uri.prefixes': [MAIN, MAIN],
    'psc.discovery.connection.urls': 'a:1, b:1',
  }).connectionOptions();
  const answers = await Promise.all(
    discovery.map((each) => each.discover(TopicUri.parse(`${MAIN}t`))),
  );
  expect(answers.map((answer) => answer?.brokers)).toEqual([['a:1', 'b:1'], ['any:1'], ['file:1']]);
});

test('a password is shown neither in a log nor in an error', () => {
  const configuration = new PscConfiguration(
    'psc.metadata.sasl.jaas.config=Login required password="hunter2";',
  );
  expect(inspect(configuration, { depth: null })).not.toContain('hunter2');
  expect(() => configuration.connectionOptions()).toThrow(/^SASL needs(?!.*hunter2)/);
});

describe.skipIf(!servers.kafka)('on the broker', () => {
  const listsTopics = (properties: Record<string, string | string[]>) => {
    const prefixed = Object.entries(properties).map(([key, value]) => [
      `psc.metadata.${key}`,
      value,
    ]);
    const options = new PscConfiguration(Object.fromEntries(prefixed)).connectionOptions();
    return expect(closing(new PscMetadataClient(options)).listTopics()).resolves.toBeInstanceOf(
      Array,
    );
  };

  test('the keys for SASL over TLS get in', async () => {
    const { listeners, tls, username, password } = requireServer('kafka');
    await listsTopics({
      'bootstrap.servers': listeners.saslTls,
      'security.protocol': 'SASL_SSL',
      'sasl.mechanism': 'SCRAM-SHA-512',
      'sasl.jaas.config': `ScramLoginModule required username="${username}" password="${password}";`,
      'ssl.truststore.certificates': tls.ca.replaceAll('\n', ' '),
    });
  });

  test('the keys for mutual TLS get in', async () => {
    const { listeners, tls } = requireServer('kafka');
    await listsTopics({
      'bootstrap.servers': listeners.mutualTls,
      'ssl.truststore.location': scratchFile(tls.ca),
      'ssl.keystore.location': scratchFile(tls.key + tls.cert),
    });
  });
});
