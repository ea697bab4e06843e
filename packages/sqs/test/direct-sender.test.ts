import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { makeSegment, makeWriteContext } from '@millrace/core';
import { SqsSink } from '@millrace/sqs';
import { events } from './support/formats.js';

const credentials = { accessKeyId: 'id', secretAccessKey: 'secret', sessionToken: 'token' };
const hash = (data, algorithm = 'sha256') => createHash(algorithm).update(data).digest('hex');

// ElasticMQ checks no signature. That the SDK's own requests pass shows this check to be right.
function isSigned({ url, headers }, body) {
  const [, scope, names, signature] =
    /Credential=id\/(\S+), SignedHeaders=(\S+), Signature=(\w+)/.exec(headers.authorization);
  const lines = names.split(';').map((name) => `${name}:${headers[name]}`);
  const canonical = ['POST', url, '', ...lines, '', names, hash(body)].join('\n');
  const toSign = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, hash(canonical)].join('\n');
  const expected = [...scope.split('/'), toSign].reduce(
    (key, text) => createHmac('sha256', key).update(text).digest(),
    'AWS4secret',
  );
  return (
    expected.toString('hex') === signature &&
    scope.endsWith('/eu-west-1/sqs/aws4_request') &&
    headers['x-amz-security-token'] === 'token'
  );
}

test('batches that skip the middleware are signed, and fall back to the SDK', async () => {
  const calls = [];
  const received = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const { Entries } = JSON.parse(body);
    if (!Entries) return response.end('{}');
    const way = request.headers['amz-sdk-invocation-id'] ? 'sdk' : 'direct';
    calls.push(isSigned(request, body) ? way : 'unsigned');
    if (calls.length === 3) return response.writeHead(503).end('{}');
    if (calls.length === 5) return response.destroy();
    received.push(...Entries.map(({ MessageBody }) => MessageBody));
    const Successful = Entries.map(({ Id, MessageBody }) => ({
      Id,
      MD5OfMessageBody: hash(MessageBody, 'md5'),
    }));
    response.end(JSON.stringify({ Successful }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const clientConfig = { endpoint, region: 'eu-west-1', credentials };
  const sink = new SqsSink({ queueUrl: `${endpoint}/0/q`, clientConfig, maxInFlight: 1 });
  const values = events(50).map((event, i) => event + '河"\n'.repeat(i));
  await sink.write(makeSegment(values), makeWriteContext()).finally(() => sink.close());

  expect(calls).toEqual(['sdk', 'direct', 'direct', 'sdk', 'direct', 'sdk', 'direct']);
  expect(received).toEqual(values);
});
