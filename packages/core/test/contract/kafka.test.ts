import { describe } from 'vitest';
import { servers } from '../../../../tools/servers/index.js';
import { describeGroups } from './groups.js';
import { kafkaCluster } from './kafka-cluster.js';
import { describeReading } from './read-side.js';
import { describeWriting } from './write-side.js';

describe.skipIf(!servers.kafka)('on Kafka', () => {
  const cluster = kafkaCluster();
  describeReading(cluster);
  describeGroups(cluster);
  describeWriting(cluster);
});
