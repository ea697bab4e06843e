import { MemoryTransport, Pipeline, PscProducer } from '@millrace/core';
import { parseConnectorConfig } from '@millrace/nsdb';
import { expect, onTestFinished, test } from 'vitest';
import { NsdbServer } from './support/nsdb-server.js';
import { errorOf, write } from './support/write.js';

const JSON_TEXT = `{"name":"boiler-sink",
"config": {"connector.class":"io.radicalbit.nsdb.connector.kafka.sink.NSDbSinkConnector",
"tasks.max":"4", "topics":"in,  alarms ", "nsdb.db": "home", "nsdb.namespace": "cellar",
"nsdb.kcql":
"INSERT INTO heat SELECT c AS value, \\"the room\\" AS room FROM in WITHTAG(room); -- each reading
\tINSERT INTO alarms SELECT level AS value FROM alarms"
}}`;

const PROPERTIES = `# The boiler
name = boiler-sink
tasks.max=4
topics=in, alarms
nsdb.db=home${' '}
NSDB.Namespace: cellar
nsdb.kcql=INSERT INTO heat SELECT c AS value, "the room" AS room FROM in WITHTAG(room); \\
  INSERT INTO alarms SELECT level AS value FROM alarms
`;

const CONFIG = {
  name: 'n',
  topics: 'in',
  'nsdb.db': 'home',
  'nsdb.namespace': 'cellar',
  'nsdb.kcql': 'INSERT INTO heat SELECT value FROM in',
};
const asOnWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

test.each([
  ['JSON with raw line breaks', JSON_TEXT],
  ['JSON from Windows', asOnWindows(JSON_TEXT)],
  ['JSON in its shell command', `echo '${JSON_TEXT}' | curl -d @- --header 'a: b'`],
  ['properties', PROPERTIES],
  ['properties from Windows', asOnWindows(PROPERTIES)],
])('reads %s', (_, text) => {
  const { topics, groupId, mapping } = parseConnectorConfig(text);
  expect([groupId, topics]).toEqual(['boiler-sink', ['in', 'alarms']]);
  expect(mapping.bits('in', { c: 60, 'the room': 'east' }, 1)).toEqual([
    {
      db: 'home',
      namespace: 'cellar',
      metric: 'heat',
      timestamp: 1,
      value: 60,
      dimensions: {},
      tags: { room: 'east' },
    },
  ]);
  expect(mapping.bits('alarms', { level: 2 })).toMatchObject([{ metric: 'alarms', value: 2 }]);
});

test.each([
  [{ 'nsdb.db': null, 'nsdb.namespace': ' ' }, 'nsdb.db and nsdb.namespace'],
  [{ name: '' }, 'has no name'],
  [{ topics: ',' }, 'has no topics'],
  [{ topics: 'in, out' }, 'nothing for the topic out'],
  [{ 'nsdb.kcql': '' }, 'has no mapping'],
  [{ 'nsdb.prot': '1' }, 'Did you mean nsdb.port?'],
  [{ 'nsdb.port': '78l7' }, 'nsdb.port must be a whole number'],
  [{ 'nsdb.host': 'localhost:7817' }, 'no scheme or port'],
  [{ 'nsdb.shard.interval': '2w' }, 'nsdb.shard.interval must be one number and one unit'],
  [{ 'nsdb.semantic.delivery': 'exactly_once' }, 'at_least_once, at_most_once'],
  [{ 'nsdb.types': 'value' }, 'the type after value='],
  [{ transforms: 'mask' }, "Use the pipeline's transform"],
  [{ 'value.converter': 'io.confluent.connect.avro.AvroConverter' }, 'must be JsonConverter'],
])('names the fault in %j', (change, message) => {
  expect(() => parseConnectorConfig({ ...CONFIG, ...change })).toThrow(message);
});

test('names the fault in broken text, without quoting it', () => {
  const { message } = errorOf(() =>
    parseConnectorConfig('{"nsdb.token": "hunter2"\n "name": "n"}'),
  );
  expect(message).toContain('line 2, column 2');
  expect(message).not.toContain('hunter2');
  expect(() => parseConnectorConfig(`// The boiler\n${JSON_TEXT}`)).toThrow('not valid JSON');
  expect(() => parseConnectorConfig('nsdb.db="home"')).toThrow('Remove the quotes');
  expect(() => parseConnectorConfig('nsdb.db=home # live')).toThrow('Move the comment');
  expect(() => parseConnectorConfig(PROPERTIES.replace('\\\n', '\n'))).toThrow(
    'end each line of KCQL',
  );
});

test.each([
  [{}, 1],
  [{ 'nsdb.semantic.delivery': 'AT_MOST_ONCE' }, 0],
])('with %j, a bit that fails once is stored %i times', async (settings, count) => {
  const server = await new NsdbServer().start();
  server.beforeInsert = () => (server.inserts === 1 ? 'timed out' : undefined);
  const config = { ...CONFIG, ...settings, 'nsdb.at.least.once.retry.interval': '1 ms' };
  const { sink } = parseConnectorConfig(config, { host: '127.0.0.1', port: server.port });
  onTestFinished(() => sink.close().then(() => server.stop()));
  await write(sink, [{ value: 1 }]);
  expect(server.bits).toHaveLength(count);
});

test("a config provider's placeholder is not taken for the value", () => {
  expect(() => parseConnectorConfig({ ...CONFIG, 'nsdb.db': '${env:DB}' })).toThrow(
    'nsdb.db has a placeholder',
  );
});

test('spreads into a pipeline, with its settings in force', async () => {
  const server = await new NsdbServer().start();
  onTestFinished(() => server.stop());
  server.credential = ['authorization', 'Bearer from-the-vault'];
  const config = parseConnectorConfig(
    {
      ...CONFIG,
      'nsdb.kcql': undefined,
      'nsdb.host': '127.0.0.1',
      'nsdb.port': server.port,
      'nsdb.mapping.metrics': 'in.heat',
      'nsdb.mapping.tags': 'in.room',
      'nsdb.mapping.timestamps': 'in.at',
      'nsdb.timestamp.unit': 'ISO8601',
      'nsdb.types': 'room = long',
      'nsdb.defaultValue': '1',
      'nsdb.metric.retention.policy': '2d',
      'nsdb.shard.interval': '1 hour',
    },
    { token: 'from-the-vault', port: undefined },
  );
  const transport = new MemoryTransport();
  transport.createTopic('in', { partitions: 1 });
  const producer = new PscProducer({ transport });
  const at = new Date();
  await producer.sendBatch(
    [{ room: 4, at }, { room: 5 }].map((it) => ({ topic: 'in', value: JSON.stringify(it) })),
  );
  await producer.close();

  const rejected = [];
  const deadLetter = { write: async (segment) => void rejected.push(...segment.rejectReasons) };
  await new Pipeline({ transport, ...config, deadLetter }).run({ until: 'caught-up' });
  expect(server.bits).toMatchObject([
    { metric: 'heat', timestamp: at.getTime(), value: 1n, tags: { room: 4n } },
  ]);
  expect(server.inits).toMatchObject([{ retention: '172800000ms', shardInterval: '3600000ms' }]);
  expect(rejected).toEqual([[1, 'The time field at is missing or null.']]);
});
