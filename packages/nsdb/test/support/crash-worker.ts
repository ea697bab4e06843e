import { Pipeline } from '@millrace/core';
import { BitMapping, InfluxSink, NsdbSink } from '@millrace/nsdb';

const { brokers, topic, groupId, db, url, port } = JSON.parse(process.argv[2] ?? '');
const mapping = BitMapping.fromKcql(
  `INSERT INTO readings SELECT id AS value, site FROM \`${topic}\` WITHTIMESTAMP sys_time() WITHTAG (site)`,
  { db, namespace: 'crash' },
);
const sink = url
  ? new InfluxSink({ url, mapping })
  : new NsdbSink({ host: '127.0.0.1', port, mapping, maxInFlight: 16 });
const flush = { bytes: 4096, intervalMs: 200 };
await new Pipeline({ brokers, topics: [topic], groupId, sink, flush, sessionTimeoutMs: 3000 }).run({
  until: 'caught-up',
});
