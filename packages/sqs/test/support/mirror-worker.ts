// Mirrors a topic to its end. Given a number, it dies by SIGKILL when that many sends have returned.
import { Pipeline } from '@millrace/core';
import { packed, plain, SqsSink } from '@millrace/sqs';
import { sqsClient } from '../../../../tools/servers/aws.js';
import { requireServer } from '../../../../tools/servers/index.js';
import { key } from './formats.js';

const [topic, queueUrl, formatName, dieAfter] = process.argv.slice(2);
const client = sqsClient();
let sends = 0;
const dyingClient = {
  async send(command, options) {
    const reply = await client.send(command, options);
    if (command.input.Entries && ++sends === Number(dieAfter)) process.kill(process.pid, 'SIGKILL');
    return reply;
  },
};

const format = formatName === 'packed' ? packed({ key, sizeKb: 1 }) : plain();
await new Pipeline({
  brokers: requireServer('kafka').brokers,
  topics: [topic],
  groupId: topic,
  sink: new SqsSink({ queueUrl, client: dyingClient, format, maxInFlight: 4 }),
  // Cuts differ from process to process, so only the committed ones make a replay match.
  flush: { bytes: (formatName === 'packed' ? 15_000 : 1500) + 97 * Number(dieAfter) },
  sessionTimeoutMs: 1500,
}).run({ until: 'caught-up' });
client.destroy();
