// Restores until the second transaction has records in it, and then waits to be killed.
import { KafkaTransport } from '@millrace/core';
import { restore, S3Store } from '@millrace/cos';
import { s3Client } from '../../../tools/servers/aws.js';
import { requireServer } from '../../../tools/servers/index.js';

const [bucket = '', topic = '', target = ''] = process.argv.slice(2);
const transport = new KafkaTransport({ brokers: requireServer('kafka').brokers });
const openWriter = transport.openWriter.bind(transport);
transport.openWriter = (options) => {
  const writer = openWriter(options);
  const endTransaction = writer.endTransaction.bind(writer);
  let count = 0;
  writer.endTransaction = (outcome) => {
    if (++count < 2) return endTransaction(outcome);
    console.log('half done');
    return new Promise((resolve) => setTimeout(resolve, 60_000));
  };
  return writer;
};
const store = new S3Store({ bucket, client: s3Client() });
await restore({ store, topic, to: { transport, topic: target } });
