import { afterAll, beforeAll, describe } from 'vitest';
import { requireServer, servers } from '../../../../tools/servers/index.js';
import { MemqTransport } from '../../src/index.js';
import { StandInBroker } from '../memq/stand-in-broker.js';
import { describeGroups } from './groups.js';
import { kafkaCluster } from './kafka-cluster.js';
import { describeReading } from './read-side.js';

describe.skipIf(!servers.kafka)('on MemQ', () => {
  const broker = new StandInBroker(kafkaCluster());
  beforeAll(() => broker.start(requireServer('kafka').brokers));
  afterAll(() => broker.stop());
  const cluster = broker.asCluster(() => new MemqTransport({ brokers: [broker.address] }));
  describeReading(cluster);
  describeGroups(cluster);
});
