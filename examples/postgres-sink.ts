// A custom sink: each order becomes exactly one row. Set DATABASE_URL to use a PostgreSQL server.
import { PGlite } from '@electric-sql/pglite';
import { Pipeline, TopicSink } from '@millrace/core';
import pg from 'pg';
import { OrdersSink } from './postgres/orders-sink.js';
import { sampleEvents, sampleTopic } from './support/index.js';

const { connection, topic, groupId } = await sampleTopic({
  values: [...sampleEvents(100), 'junk'],
});
const rejected = await sampleTopic({ name: 'rejected', values: [] });

const { DATABASE_URL: connectionString } = process.env;
const database = connectionString ? new pg.Pool({ connectionString }) : new PGlite();

const pipeline = new Pipeline({
  ...connection,
  topics: [topic],
  groupId,
  sink: new OrdersSink(database),
  deadLetter: new TopicSink({ ...connection, topic: rejected.topic }),
});
try {
  await pipeline.run({ until: 'caught-up' });
  const { records, rejects } = pipeline.stats();
  console.log(`Read ${records} records. Rejected:`, rejects);
} finally {
  await (database instanceof PGlite ? database.close() : database.end());
}
