import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { S3ClientConfig } from '@aws-sdk/client-s3';
import { onTestFinished } from 'vitest';
import { createBucket, deleteBucket, s3Client } from '../../../tools/servers/aws.js';
import { createTopic, deleteTopic } from '../../../tools/servers/index.js';

export function testClient(config: S3ClientConfig = {}) {
  const client = s3Client(config);
  onTestFinished(() => client.destroy());
  return client;
}

export async function realBucket() {
  const bucket = await createBucket();
  onTestFinished(() => deleteBucket(bucket));
  return { bucket, client: testClient() };
}

export async function realTopic(options: Parameters<typeof createTopic>[0] = {}) {
  const topic = await createTopic(options);
  onTestFinished(() => deleteTopic(topic));
  return topic;
}

export interface SeenRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export type Reply = [status: number, body: string];

export const s3Error = (status: number, code: string, message = code, extra = ''): Reply => [
  status,
  `<Error><Code>${code}</Code><Message>${message}</Message>${extra}</Error>`,
];

/** An HTTP server on loopback that records its requests. With no reply given, it answers 200. */
export async function standIn(
  answer: (request: SeenRequest) => Promise<Reply | undefined> | Reply | undefined,
) {
  const requests: SeenRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = '', url = '', headers } = incoming;
    const body = await buffer(incoming).catch(() => Buffer.alloc(0));
    const request = { method, url: new URL(url, endpoint), headers, body };
    requests.push(request);
    const [status, text] = (await answer(request)) ?? [200, ''];
    response.writeHead(status, { etag: '"tag"' }).end(text);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { endpoint, requests, close };
}
