import { Pipeline } from '@millrace/core';
import { BitMapping, InfluxSink } from '@millrace/nsdb';
import type { Contender } from '../../harness/suite.js';
import { MEASUREMENT, NAMESPACE, type Input } from './input.js';

function selecting(columns: string): Contender<Input> {
  return async ({ brokers, topic, groupId, url, db }, measure) => {
    const mapping = BitMapping.fromKcql(
      `INSERT INTO ${MEASUREMENT} SELECT ${columns} FROM ${topic}
       WITHTIMESTAMP timestamp TIMESTAMPUNIT = ISO8601 WITHTAG (type, country)`,
      { db, namespace: NAMESPACE },
    );
    const sink = new InfluxSink({ url, mapping });
    const pipeline = new Pipeline({ brokers, topics: [topic], groupId, sink });
    await measure(() => pipeline.run({ until: 'caught-up' }));
    return { records: pipeline.stats().records };
  };
}

export const namedFields = selecting('amount AS value, type, country, user, quantity');
export const nestedFields = selecting(
  'user.id AS value, type, user.country AS country, user.device.mobile AS mobile',
);
export const allFields = selecting('*, amount AS value');
