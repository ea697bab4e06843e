// Runs a KafkaToSQS configuration until Ctrl-C:  npx tsx examples/run-mirror.ts config.yaml
// Without a file, it runs examples/mirror/config.yaml on a sample topic and queue.
import { readFile } from 'node:fs/promises';
import { Pipeline } from '@millrace/core';
import { parseMirrorConfig, receiveMessages } from '@millrace/sqs';
import { sampleTopic } from './support/index.js';
import { sampleQueue } from './support/sample-queue.js';

const [path] = process.argv.slice(2);

if (path) {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  await new Pipeline(parseMirrorConfig(await readFile(path, 'utf8'))).run({ signal: stop.signal });
} else {
  const { connection, topic, groupId } = await sampleTopic({ name: 'orders' });
  const { client, queueName } = await sampleQueue();
  const text = await readFile(new URL('./mirror/config.yaml', import.meta.url), 'utf8');
  const { flush, sink } = parseMirrorConfig(text.replace('partner-orders.fifo', queueName), {
    client,
  });

  // The file's own `from` is 'latest', which would skip the sample's records.
  const pipeline = new Pipeline({ ...connection, topics: [topic], groupId, flush, sink });
  await pipeline.run({ until: 'caught-up' });

  const partner = receiveMessages({ client, queueName, waitSeconds: 1, until: 'empty' });
  for await (const { records } of partner) {
    console.log(`A zip of ${records.length} records, from`, records[0]?.source);
  }
  client.destroy();
}
