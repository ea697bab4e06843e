import { randomUUID } from 'node:crypto';
import { MemoryTransport, PscProducer } from '@millrace/core';
import { sampleEvents } from './sample-events.js';

interface SampleTopicOptions {
  name?: string;
  partitions?: number;
  /** Text and bytes are sent as they are, anything else as JSON. */
  values?: readonly unknown[];
}

interface SampleTopic {
  /** To spread into the options of any client. */
  connection: { brokers: string[] } | { transport: MemoryTransport };
  topic: string;
  groupId: string;
}

const brokers = process.env.KAFKA_BROKERS?.split(/[\s,]+/).filter(Boolean) ?? [];
const connection = brokers.length > 0 ? { brokers } : { transport: new MemoryTransport() };

/** A new topic with records in it: in memory, or on the Kafka that `KAFKA_BROKERS` names. */
export async function sampleTopic(options: SampleTopicOptions = {}): Promise<SampleTopic> {
  const { name = 'events', partitions = 2, values = sampleEvents(100) } = options;
  const topic = await createTopic(name, partitions);
  const producer = new PscProducer(connection);
  try {
    await producer.sendBatch(
      values.map((value, index) => ({
        topic,
        partition: index % partitions,
        value: encode(value),
      })),
    );
  } finally {
    await producer.close();
  }
  return { connection, topic, groupId: `${topic}-example` };
}

async function createTopic(name: string, partitions: number): Promise<string> {
  if (connection.transport) {
    connection.transport.createTopic(name, { partitions });
    return name;
  }
  // A name of its own, so that an example never writes into a topic of yours.
  const topic = `${name}-${randomUUID().slice(0, 8)}`;
  const { Kafka, logLevel } = (await import('kafkajs')).default;
  const admin = new Kafka({ brokers, logLevel: logLevel.NOTHING }).admin();
  try {
    await admin.connect();
    await admin.createTopics({
      topics: [{ topic, numPartitions: partitions }],
      waitForLeaders: false,
    });
  } finally {
    await admin.disconnect();
  }
  return topic;
}

function encode(value: unknown): string | Uint8Array {
  return typeof value === 'string' || value instanceof Uint8Array ? value : JSON.stringify(value);
}
