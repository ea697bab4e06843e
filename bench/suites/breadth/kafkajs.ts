import kafkajs from 'kafkajs';
import { kafkaOf } from '../../fixtures/kafkajs.js';
import { archive, linesBy } from '../archive/kafkajs.js';
import { unitTests } from './unit-tests.js';
import { countryOf, csvRow, withoutUser } from './user-code.js';

function rowsOf(extension: string, rowOf: (value: Buffer) => string) {
  return archive(extension, () => {
    const rows: string[] = [];
    return {
      add: (_, value) => rows.push(rowOf(value)),
      objects: () => [['', Buffer.from(rows.join(''))]],
    };
  });
}

export const ownPartitioner = linesBy(countryOf, (country) => `country=${country}/`);
export const byNestedField = ownPartitioner;
export const ownEncoder = rowsOf('.csv', csvRow);
export const transform = rowsOf('.jsonl', (value) => `${withoutUser(value)}\n`);
export { history as ownSink } from '../query/kafkajs.js';

/** It has no cluster in memory, so it gets a real broker, which is already running. */
export const unitTest = unitTests(async (topic, values, connection) => {
  const kafka = kafkaOf(connection, { initialRetryTime: 10, retries: 20 });
  const admin = kafka.admin();
  const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
  const consumer = kafka.consumer({ groupId: topic, maxWaitTimeInMs: 10 });
  await Promise.all([
    admin.createTopics({ topics: [{ topic }], waitForLeaders: false }),
    producer.connect(),
  ]);
  await producer.send({ topic, messages: values.map((value) => ({ value })) });
  await consumer.subscribe({ topic, fromBeginning: true });
  const seen: string[] = [];
  await new Promise<void>((resolve, reject) => {
    const eachMessage: kafkajs.EachMessageHandler = async ({ message }) => {
      if (seen.push(String(message.value)) === values.length) resolve();
    };
    consumer.run({ eachMessage }).catch(reject);
  });
  await Promise.all([admin, producer, consumer].map((client) => client.disconnect()));
  return seen;
});
