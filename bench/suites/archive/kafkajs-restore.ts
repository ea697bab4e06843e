// Reads each object while it produces the one before. It keeps no record of its progress.
import { GetObjectCommand, ListObjectsV2Command } from '@aws-sdk/client-s3';
import kafkajs, { type Message } from 'kafkajs';
import type { Contender } from '../../harness/suite.js';
import { inStages, type RestoreInput } from './input.js';

const RECORDS_PER_SEND = 1000;

interface Envelope {
  partition: number;
  timestamp: number;
  key: string | null;
  headers: { key: string; value: string }[];
}

function toMessage(line: string): Message {
  const { partition, timestamp, key, headers } = JSON.parse(line) as Envelope;
  return {
    partition,
    key,
    timestamp: String(timestamp),
    // Cut out, as writing the parsed value anew would be slower, and change it.
    value: line.slice(line.indexOf(',"value":') + 9, line.lastIndexOf(',"headers":')),
    headers: Object.fromEntries(headers.map((header) => [header.key, header.value])),
  };
}

export const restore: Contender<RestoreInput> = (input, measure) =>
  inStages(input, measure, async (stage, client, timed) => {
    const { brokers } = input[stage];
    const producer = new kafkajs.Kafka({ brokers, logLevel: kafkajs.logLevel.ERROR }).producer({
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    const Bucket = input.bucket;
    const download = async (Key: string | undefined): Promise<string | undefined> =>
      Key && (await client.send(new GetObjectCommand({ Bucket, Key }))).Body?.transformToString();

    let records = 0;
    await timed(async () => {
      await producer.connect();
      const listing = await client.send(
        new ListObjectsV2Command({ Bucket, Prefix: `${stage}/part-` }),
      );
      const keys = (listing.Contents ?? []).map(({ Key }) => Key);
      for (let next = download(keys.shift()), text; (text = await next);) {
        next = download(keys.shift());
        const lines = text.trimEnd().split('\n');
        for (let start = 0; start < lines.length; start += RECORDS_PER_SEND) {
          const messages = lines.slice(start, start + RECORDS_PER_SEND).map(toMessage);
          await producer.send({ topic: input.targets[stage], messages });
        }
        records += lines.length;
      }
    });
    await producer.disconnect();
    return records;
  });
