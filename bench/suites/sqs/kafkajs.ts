import { SendMessageBatchCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { makeSegment } from '@millrace/core';
import { binBase64, binZip, type BodyFormat } from '@millrace/sqs';
import kafkajs from 'kafkajs';
import type { Contender, Measure } from '../../harness/suite.js';
import { clientConfigOf, recordingOf, type Input } from './input.js';

/** One send a record is so slow that its rate is taken on the first records. */
export const ONE_BY_ONE_RECORDS = 300;

/** KafkaToSQS's cap on a bin, which is just under four billing units. */
const LARGEST_BIN_BYTES = 262_044;

const JMS_ATTRIBUTES = {
  JMSXGroupID: { DataType: 'String', StringValue: 'Default' },
  JMS_SQSMessageType: { DataType: 'String', StringValue: 'text' },
};

interface Loop {
  records: number;
  concurrentPartitions: number;
  send(client: SQSClient, values: Buffer[]): Promise<void>;
  finish?(client: SQSClient): Promise<void>;
}

/** Joining and leaving the group are not timed, though they are for Millrace. */
async function consume(input: Input, measure: Measure, loop: Loop): Promise<number> {
  const client = new SQSClient({ ...clientConfigOf(input), cacheMiddleware: true, md5: false });
  const kafka = new kafkajs.Kafka({ brokers: input.brokers, logLevel: kafkajs.logLevel.NOTHING });
  const consumer = kafka.consumer({ groupId: input.groupId, maxWaitTimeInMs: 100 });
  await consumer.connect();
  await consumer.subscribe({ topics: [input.topic], fromBeginning: true });

  let records = 0;
  let finish = (): void => undefined;
  const finished = new Promise<void>((resolve) => (finish = resolve));
  await consumer.run({
    partitionsConsumedConcurrently: loop.concurrentPartitions,
    async eachBatch({ batch }) {
      const wanted = batch.messages.slice(0, loop.records - records);
      const values = wanted.flatMap(({ value }) => value ?? []);
      await loop.send(client, values);
      records += values.length;
      if (records >= loop.records) finish();
    },
  });
  await measure(() => finished.then(() => loop.finish?.(client)));
  await consumer.disconnect();
  client.destroy();
  return records;
}

async function sendEach(client: SQSClient, QueueUrl: string, bodies: string[]): Promise<void> {
  for (const MessageBody of bodies) {
    const message = { QueueUrl, MessageBody, MessageAttributes: JMS_ATTRIBUTES };
    await client.send(new SendMessageCommand(message));
  }
}

/** KafkaToSQS's way: one thread, and one blocking send a record. */
export const oneByOne: Contender<Input> = async (input, measure) => ({
  records: await consume(input, measure, {
    records: Math.min(input.records, ONE_BY_ONE_RECORDS),
    concurrentPartitions: 1,
    send: (client, values) => sendEach(client, input.queueUrl, values.map(String)),
  }),
});

/** Each partition awaits one batch of ten at a time. It sends no attributes. */
export const batchesOfTen: Contender<Input> = async (input, measure) => ({
  records: await consume(input, measure, {
    records: input.records,
    concurrentPartitions: input.partitions,
    async send(client, values) {
      for (let start = 0; start < values.length; start += 10) {
        const Entries = values
          .slice(start, start + 10)
          .map((value, index) => ({ Id: String(index), MessageBody: value.toString() }));
        const command = new SendMessageBatchCommand({ QueueUrl: input.queueUrl, Entries });
        if ((await client.send(command)).Failed?.length) throw new Error('An entry failed.');
      }
    },
  }),
});

/** KafkaToSQS's bins at their best: of the largest size, filled exactly, across partitions. */
function largestBins(format: BodyFormat): Contender<Input> {
  return async (input, measure) => {
    const held: Buffer[][] = [];
    const records = await consume(input, measure, {
      records: input.records,
      concurrentPartitions: 1,
      send: async (_, values) => void held.push(values),
      async finish(client) {
        for (const batch of makeSegment(held.flat()).batches) {
          const bins = (await format.encode(batch, LARGEST_BIN_BYTES)).map(({ text }) => text);
          await sendEach(client, input.queueUrl, bins);
        }
      },
    });
    return { records, metrics: { billedRequests: (await recordingOf(input)).billedRequests } };
  };
}

export const base64Bins = largestBins(binBase64());
export const zipBins = largestBins(binZip());
