import { once } from 'node:events';
import { createServer } from 'node:http';
import { inspect } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeSegment, makeWriteContext } from '@millrace/core';
import { receiveMessages, SqsSink } from '@millrace/sqs';

/** Options for the real SDK, pointed at a server that answers each action as it is told. */
async function serve(answer) {
  const server = createServer((request, response) => {
    const reply = answer(request.headers['x-amz-target'].split('.')[1]);
    if (reply === 'hang up') request.destroy();
    else if (reply) response.writeHead(reply[0]).end(JSON.stringify(reply[1]));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const credentials = { accessKeyId: 'test', secretAccessKey: 'test' };
  const clientConfig = { endpoint, region: 'us-east-1', credentials, maxAttempts: 1 };
  return { queueUrl: `${endpoint}/0/orders`, clientConfig };
}

const error = (status, type, message = '') => [
  status,
  { __type: `com.amazonaws.sqs#${type}`, message },
];

async function failedWrite(reply, options) {
  const sink = new SqsSink({ ...(await serve(() => reply)), ...options });
  onTestFinished(() => sink.close());
  return sink.write(makeSegment(['a']), makeWriteContext()).catch((thrown) => thrown);
}

test.each([
  [error(400, 'RequestThrottled'), 'SQS_UNAVAILABLE', true],
  [error(403, 'ThrottlingException'), 'SQS_UNAVAILABLE', true],
  [error(400, 'KmsThrottled'), 'SQS_UNAVAILABLE', true],
  [error(503, 'ServiceUnavailable'), 'SQS_UNAVAILABLE', true],
  ['hang up', 'SQS_UNAVAILABLE', true],
  [error(400, 'QueueDoesNotExist'), 'SQS_QUEUE_NOT_FOUND', false],
  [error(403, 'InvalidClientTokenId'), 'SQS_BAD_CREDENTIALS', false],
  [error(400, 'KmsDisabled'), 'SQS_REQUEST_REFUSED', false],
])('%j is %s', async (reply, code, retriable) => {
  expect(await failedWrite(reply)).toMatchObject({ code, retriable });
});

test('a server that never answers is an outage', async () => {
  expect(await failedWrite(undefined, { requestTimeoutMs: 50 })).toMatchObject({
    retriable: true,
    message: expect.stringMatching(/no reply in 50 ms/),
  });
});

test('credentials that cannot be renewed are an outage', async () => {
  const failure = Object.assign(new Error('timed out'), { name: 'CredentialsProviderError' });
  const client = { send: () => Promise.reject(failure) };
  await expect(new SqsSink({ client, queueName: 'q' }).open()).rejects.toMatchObject({
    code: 'SQS_NO_CREDENTIALS',
    retriable: true,
  });
});

test('credentials that may not read the limit still get to send', async () => {
  expect((await failedWrite(error(403, 'AccessDenied'))).message).toMatch(/Grant sqs:SendMessage /);
});

test('a session token that AWS quotes is not passed on', async () => {
  const reply = error(403, 'SignatureDoesNotMatch', 'x-amz-security-token:hush');
  expect(inspect(await failedWrite(reply), { depth: 9 })).not.toContain('hush');
});

test('a receiver fails at once on its first poll, and rides out later outages', async () => {
  const replies = [error(503, 'Down'), [200, {}], error(503, 'Down')];
  const stop = new AbortController();
  const options = {
    ...(await serve(() => replies.shift() ?? void stop.abort())),
    signal: stop.signal,
    onOutage: vi.fn(),
  };
  await expect(receiveMessages(options).next()).rejects.toMatchObject({ code: 'SQS_UNAVAILABLE' });
  expect(await receiveMessages(options).next()).toEqual({ done: true });
  expect(options.onOutage).toHaveBeenCalledOnce();
});
