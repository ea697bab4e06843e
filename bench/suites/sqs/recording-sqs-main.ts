// Accepts every send at once, so that a server's speed does not hide a client's, and bills as SQS
// does. Every queue exists. A GET of its path gives what it was sent.
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { serveAsHelper } from '../../fixtures/helper-server.js';
import type { Recording } from './input.js';

interface Entry {
  Id?: string;
  MessageBody: string;
  MessageAttributes?: Record<string, { DataType: string; StringValue: string }>;
}

const BILLING_UNIT_BYTES = 64 * 1024;
const recordings = new Map<string, Recording>();

function record(queueUrl: string, entries: Entry[]): object[] {
  const path = new URL(queueUrl).pathname;
  const recording = recordings.get(path) ?? { bodies: [], billedRequests: 0 };
  recordings.set(path, recording);
  let bytes = 0;
  const results = entries.map(({ Id, MessageBody, MessageAttributes = {} }) => {
    bytes += Buffer.byteLength(MessageBody);
    for (const [name, { DataType, StringValue }] of Object.entries(MessageAttributes)) {
      bytes += Buffer.byteLength(name + DataType + StringValue);
    }
    const MD5OfMessageBody = createHash('md5').update(MessageBody).digest('hex');
    return { Id, MessageId: String(recording.bodies.push(MessageBody)), MD5OfMessageBody };
  });
  recording.billedRequests += Math.ceil(bytes / BILLING_UNIT_BYTES);
  return results;
}

function answer(action: unknown, body: string): unknown {
  const request = JSON.parse(body) as Entry & { QueueUrl: string; Entries: Entry[] };
  if (action === 'AmazonSQS.SendMessage') return record(request.QueueUrl, [request])[0];
  if (action === 'AmazonSQS.SendMessageBatch') {
    return { Successful: record(request.QueueUrl, request.Entries), Failed: [] };
  }
  return { Attributes: { MaximumMessageSize: '1048576' } };
}

serveAsHelper(
  createServer({ keepAliveTimeout: 120_000 }, async (request, response) => {
    const body = await text(request).catch(() => '');
    const reply = body
      ? answer(request.headers['x-amz-target'], body)
      : recordings.get(request.url ?? '');
    response.setHeader('content-type', 'application/x-amz-json-1.0').end(JSON.stringify(reply));
  }),
);
