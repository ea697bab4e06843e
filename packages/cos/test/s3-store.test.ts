import { createHash, randomBytes } from 'node:crypto';
import { inspect } from 'node:util';
import {
  GetObjectTaggingCommand,
  HeadObjectCommand,
  ListMultipartUploadsCommand,
} from '@aws-sdk/client-s3';
import { makeSegment } from '@millrace/core';
import { ObjectStorageSink, S3Store, type S3StoreOptions } from '@millrace/cos';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { requireServer, servers, uniqueName } from '../../../tools/servers/index.js';
import { realBucket, s3Error, standIn, testClient } from './servers.js';
import { dataKeysOf, keysOf, writeSegment } from './support.js';

const MIB = 1024 * 1024;
const IN_PARTS = { multipartThresholdBytes: MIB, partBytes: 5 * MIB };
const body = Buffer.from('hello');

describe.skipIf(!servers.s3)('on a real server', () => {
  test('a large object goes up in parts, with its tags, and only once', async () => {
    const { bucket, client } = await realBucket();
    const store = new S3Store({ bucket, client, ...IN_PARTS, tags: { team: 'data lake' } });
    const large = randomBytes(11 * MIB);
    expect(await store.put('large', large, { contentType: 'text/csv' })).toBe(true);
    expect(await store.put('large', Buffer.alloc(2 * MIB))).toBe(false);
    expect((await store.get('large'))?.equals(large)).toBe(true);

    const object = { Bucket: bucket, Key: 'large' };
    const head = await client.send(new HeadObjectCommand(object));
    expect(head).toMatchObject({ ContentType: 'text/csv', ETag: expect.stringMatching(/-3"$/) });
    const { TagSet } = await client.send(new GetObjectTaggingCommand(object));
    expect(TagSet).toEqual([{ Key: 'team', Value: 'data lake' }]);
    const { Uploads = [] } = await client.send(new ListMultipartUploadsCommand({ Bucket: bucket }));
    expect(Uploads).toEqual([]);
  });

  test('a role that only writes can open the sink, write and replay', async () => {
    const { bucket, client } = await realBucket();
    const credentials = { ...requireServer('s3').writeOnlyCredentials };
    const sink = new ObjectStorageSink({
      store: new S3Store({ bucket, client: testClient({ credentials }) }),
    });
    for (let run = 0; run < 2; run++) {
      await sink.open();
      await writeSegment(sink, makeSegment(['a']));
    }
    expect(await dataKeysOf(new S3Store({ bucket, client }))).toHaveLength(1);
    await expect(sink.storedRanges(makeSegment([]))).rejects.toThrow(/s3:ListBucket/);
  });

  test('wrong credentials fail at the start, by name', async () => {
    const { bucket } = await realBucket();
    const credentials = { ...requireServer('s3').credentials, secretAccessKey: 'wrong' };
    const sink = new ObjectStorageSink({
      store: new S3Store({ bucket, client: testClient({ credentials }) }),
    });
    await expect(sink.open()).rejects.toMatchObject({
      code: 'STORE_ACCESS_DENIED',
      retriable: false,
      message: expect.stringContaining(`s3:PutObject on ${bucket}`),
    });
  });

  test('a missing bucket fails at the start, by name', async () => {
    const bucket = uniqueName();
    const store = new S3Store({ bucket, client: testClient() });
    await expect(new ObjectStorageSink({ store }).open()).rejects.toMatchObject({
      code: 'BUCKET_NOT_FOUND',
      message: expect.stringContaining(bucket),
    });
  });
});

describe('on a scripted server', () => {
  async function setUp(
    answer: Parameters<typeof standIn>[0],
    options: Partial<S3StoreOptions> = {},
  ) {
    const server = await standIn(answer);
    const client = testClient({ endpoint: server.endpoint, maxAttempts: 1 });
    return { ...server, store: new S3Store({ bucket: 'lake', client, ...options }) };
  }
  const sha256 = createHash('sha256').update(body).digest('hex');

  test('options are passed through, and manifests stay out of cold storage', async () => {
    const options = {
      kmsKeyId: 'key-1',
      storageClass: 'GLACIER',
      tags: { a: 'b c&d' },
      acl: 'private',
    };
    const { store, requests } = await setUp(() => undefined, options);
    await store.put('data', body);
    await store.put('index', body, { isIndex: true });
    expect(requests[0]?.headers).toMatchObject({
      'if-none-match': '*',
      'x-amz-checksum-crc32': 'NhCmhg==',
      'x-amz-content-sha256': 'UNSIGNED-PAYLOAD',
      'x-amz-server-side-encryption': 'aws:kms',
      'x-amz-server-side-encryption-aws-kms-key-id': 'key-1',
      'x-amz-storage-class': 'GLACIER',
      'x-amz-tagging': 'a=b%20c%26d',
      'x-amz-acl': 'private',
    });
    expect(requests[1]?.headers['x-amz-storage-class']).toBeUndefined();
  });

  test('the body is signed on request, and over plain http to another host', async () => {
    const { store, requests } = await setUp(() => undefined, { signPayload: true });
    await store.put('key', body);
    expect(requests[0]?.headers['x-amz-content-sha256']).toBe(sha256);

    const handle = vi.fn().mockResolvedValue({ response: { statusCode: 200, headers: {} } });
    const client = testClient({ endpoint: 'http://store.invalid', requestHandler: { handle } });
    await new S3Store({ bucket: 'lake', client }).put('key', body);
    expect(handle.mock.calls[0]?.[0].headers['x-amz-content-sha256']).toBe(sha256);
  });

  test.each([
    [/checksum/, s3Error(400, 'InvalidArgument', "Unsupported header 'x-amz-checksum-crc32'")],
    [/if-none-match/, s3Error(501, 'NotImplemented')],
    [/checksum|if-none-match/, s3Error(501, 'NotImplemented')],
  ])('a store that refuses %s is written without it from then on', async (refused, refusal) => {
    const keys = new Set<string>();
    const { store, requests } = await setUp(({ method, url, headers }) => {
      if (method === 'GET') {
        const key = url.searchParams.get('prefix') ?? '';
        const contents = keys.has(`/lake/${key}`) ? `<Contents><Key>${key}</Key></Contents>` : '';
        return [200, `<ListBucketResult>${contents}</ListBucketResult>`];
      }
      if (Object.keys(headers).some((name) => refused.test(name))) return refusal;
      if (headers['if-none-match'] && keys.has(url.pathname))
        return s3Error(412, 'PreconditionFailed');
      return void keys.add(url.pathname);
    });
    expect(await store.put('first', body)).toBe(true);
    requests.length = 0;
    expect(await store.put('second', body)).toBe(true);
    const [put, ...others] = requests.filter(({ method }) => method === 'PUT');
    expect(others).toEqual([]);
    expect(put?.headers['x-amz-checksum-crc32'] ?? put?.headers['x-amz-content-sha256']).toBe(
      refused.test('checksum') ? sha256 : 'NhCmhg==',
    );
    expect(await store.put('first', body)).toBe(false);
  });

  test.each([
    [s3Error(503, 'SlowDown'), 'STORE_UNAVAILABLE', true],
    [s3Error(409, 'ConditionalRequestConflict'), 'STORE_UNAVAILABLE', true],
    [s3Error(400, 'RequestTimeout'), 'STORE_UNAVAILABLE', true],
    [[502, '<html>Bad gateway'] as [number, string], 'STORE_UNAVAILABLE', true],
    [[524, 'A proxy timed out'] as [number, string], 'STORE_UNAVAILABLE', true],
    [s3Error(400, 'InvalidPart'), 'STORE_UNAVAILABLE', true],
    [s3Error(400, 'TokenRefreshRequired'), 'STORE_UNAVAILABLE', true],
    [s3Error(307, 'TemporaryRedirect'), 'STORE_UNAVAILABLE', true],
    [s3Error(400, 'InvalidStorageClass'), 'STORE_REFUSED', false],
    [s3Error(404, 'NoSuchBucket'), 'BUCKET_NOT_FOUND', false],
  ])('%j is %s', async (reply, code, retriable) => {
    const { store } = await setUp(() => reply);
    await expect(store.put('key', body)).rejects.toMatchObject({ code, retriable });
  });

  test('an object in cold storage is not taken for a missing right', async () => {
    const { store } = await setUp(() => s3Error(403, 'InvalidObjectState'));
    const message = expect.stringContaining('cold storage');
    await expect(store.get('key')).rejects.toMatchObject({ code: 'STORE_REFUSED', message });
  });

  test('silence and a closed port are outages', async () => {
    const { store, close } = await setUp(() => new Promise(() => undefined), {
      requestTimeoutMs: 200,
    });
    const message = expect.stringContaining('requestTimeoutMs');
    await expect(store.get('key')).rejects.toMatchObject({ retriable: true, message });
    close();
    await expect(store.put('key', body)).rejects.toMatchObject({ retriable: true });
  });

  test.each([
    ['never answers', 2],
    ['is slow', 1],
  ])('a connection that %s is raced by another, and either may win', async (_, winner) => {
    let count = 0;
    const { store } = await setUp(async () => {
      const number = ++count;
      if (number !== winner) await new Promise(() => undefined);
      if (number === 1) await vi.waitUntil(() => count > 1, 20_000);
      return [200, `from ${number}`];
    });
    expect(String(await store.get('key'))).toBe(`from ${winner}`);
  });

  test('what the server echoes of a request stays out of the error', async () => {
    const { store } = await setUp(({ headers }) =>
      s3Error(
        403,
        'SignatureDoesNotMatch',
        'no',
        `<CanonicalRequest>${headers.authorization}</CanonicalRequest>`,
      ),
    );
    const error = await store.put('key', body).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ code: 'STORE_ACCESS_DENIED', cause: { status: 403 } });
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain('Credential=');
  });

  test.each(['fails', 'is called off'])('an upload in parts is aborted when it %s', async (how) => {
    const caller = new AbortController();
    const { store, requests } = await setUp(({ url: { searchParams } }) => {
      if (searchParams.has('uploads')) return [200, '<Result><UploadId>id-7</UploadId></Result>'];
      if (searchParams.get('partNumber') !== '2') return undefined;
      if (how === 'is called off') caller.abort();
      return s3Error(500, 'InternalError');
    }, IN_PARTS);
    await expect(
      store.put('key', Buffer.alloc(6 * MIB), { signal: caller.signal }),
    ).rejects.toThrow();
    const aborts = requests.filter(({ method }) => method === 'DELETE');
    expect(aborts.map(({ url }) => url.searchParams.get('uploadId'))).toEqual(['id-7']);
  });

  test('many requests on one signal print no warning', async () => {
    const { store } = await setUp(() => undefined);
    const warn = vi.spyOn(process, 'emitWarning');
    onTestFinished(() => warn.mockRestore());
    const { signal } = new AbortController();
    await Promise.all(Array.from({ length: 16 }, () => store.get('key', { signal })));
    expect(warn).not.toHaveBeenCalled();
  });

  test('a client that could not be made is asked for again', async () => {
    const { endpoint } = await standIn(() => undefined);
    const client = vi.fn().mockRejectedValueOnce(new Error('no secret yet'));
    const store = new S3Store({ bucket: 'lake', client });
    await expect(store.put('key', body)).rejects.toThrow('no secret yet');
    client.mockResolvedValue(testClient({ endpoint }));
    expect(await store.put('key', body)).toBe(true);
  });

  test('a listing goes on past a page', async () => {
    const { store } = await setUp(({ url }) => {
      const next = url.searchParams.get('continuation-token');
      const more = next ? '' : '<NextContinuationToken>b</NextContinuationToken>';
      return [
        200,
        `<ListBucketResult><Contents><Key>${next ?? 'a'}</Key></Contents>${more}</ListBucketResult>`,
      ];
    });
    expect(await keysOf(store)).toEqual(['a', 'b']);
  });
});
