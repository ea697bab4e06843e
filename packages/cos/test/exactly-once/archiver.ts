// One process of an archiving service, for a test to kill.
import { Pipeline } from '@millrace/core';
import { byJsonDate, lines, ObjectStorageSink, S3Store } from '@millrace/cos';
import { StaticDiscovery } from '@millrace/uri';
import { s3Client } from '../../../../tools/servers/aws.js';
import { requireServer } from '../../../../tools/servers/index.js';

const { topic, bucket, flush, until } = JSON.parse(process.argv[2]);
const prefix = 'plaintext:/rn:kafka:dev:local_here::main:';

const pipeline = new Pipeline({
  discovery: [new StaticDiscovery({ [prefix]: requireServer('kafka').brokers })],
  topics: [prefix + topic],
  groupId: topic,
  sink: new ObjectStorageSink({
    store: new S3Store({ bucket, client: s3Client() }),
    partitioner: byJsonDate('timestamp'),
    encoder: lines(),
  }),
  flush,
  sessionTimeoutMs: 1500,
});
pipeline.on('written', ({ replayed }) => console.log(replayed ? 'written again' : 'written'));
await pipeline.run({ until });
