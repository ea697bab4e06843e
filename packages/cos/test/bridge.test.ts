import { inspect } from 'node:util';
import { makeSegment, ManualClock, MemoryTransport, Pipeline } from '@millrace/core';
import { ibmClient, MemoryStore, parseBridgeConfig, S3Store, verifyArchive } from '@millrace/cos';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { requireServer, servers } from '../../../tools/servers/index.js';
import { realBucket, s3Error, standIn, type Reply } from './servers.js';
import { dataKeysOf, writeSegment } from './support.js';

const SECRET = 'hunter2-Zq8';
const credentials = {
  endpoint: 'https://s3.example.invalid',
  resourceInstanceId: 'crn:v1::',
  apiKey: SECRET,
};
const byDate = {
  inputFormat: 'json',
  partitioning: [{ type: 'dateIso8601', propertyName: 'seen.at' }],
};

function bridge(configuration: object = {}, top: object = {}) {
  const defaults = { credentials, bucket: 'lake', partitioning: [{ type: 'kafkaOffset' }] };
  const head = { name: 'clicks-to-lake', topic: 'clicks', type: 'objectStorageS3Out', ...top };
  return JSON.stringify({ ...head, configuration: { ...defaults, ...configuration } }, null, 2);
}

const everythingIn = (value: unknown) => inspect(value, { depth: null, showHidden: true });

function errorOf(text: string) {
  try {
    return void parseBridgeConfig(text);
  } catch (error) {
    return error as Error;
  }
}

describe('a bridge file', () => {
  test.each([
    bridge({ uploadDurationThresholdSeconds: 90, uploadSizeThresholdKB: 2048 }),
    bridge(
      { uploadDurationThresholdSeconds: '90', uploadSizeThresholdKB: ' 2048' },
      { type: 'objectStorageOut' },
    ),
    `\ufeff${bridge({ UploadDurationThresholdSeconds: 90, upload_size_threshold_kb: 2048 }, { topic: 'clicks ' })}`.replaceAll(
      '\n',
      '\r\n',
    ),
  ])('gives its topic, group and thresholds (%#)', (text) => {
    const config = parseBridgeConfig(text);
    const flush = { bytes: 2048 * 1024, intervalMs: 90_000 };
    expect(config).toMatchObject({ topics: ['clicks'], groupId: 'clicks-to-lake', flush });
    expect(everythingIn(config)).not.toContain(SECRET);
  });

  test('runs beside another on one topic and one bucket', async () => {
    const transport = new MemoryTransport();
    onTestFinished(() => transport.close());
    transport.createTopic('clicks');
    const dated = Array.from({ length: 2000 }, (_, i) => `{"seen.at":"2026-03-0${1 + (i % 2)}"}`);
    transport.produce('clicks', [...dated, '{}']);
    const store = new MemoryStore();
    const names = ['first', 'second'];
    await Promise.all(
      [{}, byDate].map((layout, i) => {
        const config = parseBridgeConfig(bridge(layout, { name: names[i] }), {
          store: () => store,
        });
        return new Pipeline({ transport, ...config }).run({ until: 'caught-up' });
      }),
    );
    const keys = await dataKeysOf(store);
    const folders = names.map((name) =>
      keys
        .filter((key) => key.includes(`-${name}.`))
        .map((key) => `${key.split('/')[0]} ${store.text(key)?.match(/\n/g)?.length}`),
    );
    for (const name of names) {
      const report = await verifyArchive({ store, name });
      expect(report).toMatchObject({ ok: true, partitions: [{ records: 2001 }] });
    }
    expect(folders).toEqual([
      ['offset=0 1000', 'offset=1000 1000', 'offset=2000 1'],
      ['dt=1970-01-01 1', 'dt=2026-03-01 1000', 'dt=2026-03-02 1000'],
    ]);
  });

  test.each([
    [
      bridge({ uploadSizeThreshold: 1 }),
      /uploadSizeThreshold is not a setting. Is it uploadSizeThresholdKB\?/,
    ],
    [bridge({ uploadSizeThresholdKB: '1,000' }), /uploadSizeThresholdKB must be a whole number/],
    [bridge({ uploadDurationThresholdSeconds: 0 }), /uploadDurationThresholdSeconds must be/],
    [bridge({ inputFormat: 'csv' }), /inputFormat must be "json"/],
    [
      bridge({ partitioning: [{ type: 'dateIso8601' }] }),
      /partitioning\[0\].propertyName is missing/,
    ],
    [bridge({ bucket: ' ' }), /configuration.bucket is missing/],
    [bridge({ Bucket: 'other' }), /Bucket is also given as bucket/],
    [bridge({}, { type: 'mqIn' }), /type must be/],
    [
      bridge({
        credentials: { apikey: SECRET, endpoints: 'https://example.invalid/v2/endpoints' },
      }),
      /only a catalogue/,
    ],
    [
      bridge({ credentials: { ...credentials, endpoint: 'http://s3.example.invalid' } }),
      /must use https/,
    ],
    [bridge({ credentials: { ...credentials, endpoint: SECRET } }), /endpoint must be a host/],
    [bridge({ credentials: { ...credentials, apiKey: undefined } }), /apiKey is missing/],
    [bridge({ credentials: SECRET }), /credentials is not valid JSON/],
    [bridge().replace('"lake",', '"lake"'), /not valid JSON at line 12/],
  ])('is refused with the cause (%#)', (text, cause) => {
    expect(errorOf(text)?.message).toMatch(cause);
    expect(everythingIn(errorOf(text))).not.toContain(SECRET.slice(0, 7));
  });

  test('damaged anywhere, gives a coded error that shows no key', () => {
    const text = bridge(byDate);
    const damage = fc.tuple(
      fc.nat(text.length),
      fc.nat(3),
      fc.constantFrom('', '"', ',', ':', '}', '[', '0', '\\'),
    );
    fc.assert(
      fc.property(damage, ([at, removed, added]) => {
        const error = errorOf(text.slice(0, at) + added + text.slice(at + removed));
        if (error) expect(error).toMatchObject({ code: expect.stringMatching(/^INVALID_/) });
        expect(everythingIn(error)).not.toContain('hunter');
      }),
      { seed: 9, numRuns: 1000 },
    );
  });

  test.skipIf(!servers.s3)('with a pasted service credential signs by its HMAC keys', async () => {
    const { endpoint, credentials: keys } = requireServer('s3');
    const location = await realBucket();
    const pasted = {
      apikey: SECRET,
      cos_hmac_keys: { access_key_id: keys.accessKeyId, secret_access_key: keys.secretAccessKey },
      endpoints: 'https://example.invalid/v2/endpoints',
      iam_apikey_name: 'writer',
      resource_instance_id: 'crn:v1::',
    };
    const { sink } = parseBridgeConfig(bridge({ credentials: pasted, bucket: location.bucket }), {
      endpoint,
    });
    await sink.open();
    await writeSegment(sink, makeSegment(['a']));
    await sink.close();
    expect(await dataKeysOf(new S3Store(location))).toEqual([
      expect.stringMatching(/^offset=0\/part-/),
    ]);
  });
});

describe('an API key', () => {
  async function setUp() {
    const clock = new ManualClock();
    const faults: { iam?: Reply; revoked?: string } = {};
    let issued = 0;
    const iam = await standIn(
      () => faults.iam ?? [200, JSON.stringify({ access_token: `t${++issued}`, expires_in: 3600 })],
    );
    const cos = await standIn(({ headers }) =>
      faults.revoked && headers.authorization?.match(faults.revoked)
        ? s3Error(403, 'AccessDenied')
        : undefined,
    );
    const client = ibmClient({
      ...credentials,
      endpoint: cos.endpoint,
      iamEndpoint: iam.endpoint,
      clock,
    });
    const store = new S3Store({ bucket: 'lake', client });
    onTestFinished(() => store.close());
    /** Resolves with the authorization that the write succeeded with. */
    const put = () =>
      store.put('key', Buffer.from('x')).then(() => cos.requests.at(-1)?.headers.authorization);
    return {
      iam,
      cos,
      faults,
      put,
      passMinutes: (minutes: number) => clock.advance(minutes * 60_000),
    };
  }

  test('is exchanged once for many writes, and again well before the token expires', async () => {
    const { iam, cos, put, passMinutes } = await setUp();
    const burst = async () => new Set(await Promise.all(Array.from({ length: 10 }, put)));
    expect(await burst()).toEqual(new Set(['Bearer t1']));
    await passMinutes(44);
    expect(await put()).toBe('Bearer t1');
    await passMinutes(2);
    expect(await burst()).toEqual(new Set(['Bearer t2']));

    expect(iam.requests).toHaveLength(2);
    const [{ method, url, headers, body }] = iam.requests as [(typeof iam.requests)[0]];
    expect([method, url.pathname, headers['content-type']]).toEqual([
      'POST',
      '/identity/token',
      expect.stringContaining('application/x-www-form-urlencoded'),
    ]);
    expect(Object.fromEntries(new URLSearchParams(String(body)))).toMatchObject({
      grant_type: 'urn:ibm:params:oauth:grant-type:apikey',
      apikey: SECRET,
    });
    expect(cos.requests[0]?.headers['ibm-service-instance-id']).toBe('crn:v1::');
  });

  test("keeps its token through IAM's outage, for as long as that lasts", async () => {
    const { iam, faults, put, passMinutes } = await setUp();
    await put();
    faults.iam = [503, 'away'];
    await passMinutes(50);
    expect([await put(), await put(), iam.requests.length]).toEqual(['Bearer t1', 'Bearer t1', 2]);
    await passMinutes(10);
    await expect(put()).rejects.toMatchObject({ code: 'IAM_UNAVAILABLE', retriable: true });
    delete faults.iam;
    expect(await put()).toBe('Bearer t2');
  });

  test('replaces a revoked token, but does not insist on a bucket that is closed to it', async () => {
    const { iam, faults, put, passMinutes } = await setUp();
    await put();
    await passMinutes(5);
    faults.revoked = 't1';
    expect(await put()).toBe('Bearer t2');
    faults.revoked = 't';
    const error = await put().catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ code: 'STORE_ACCESS_DENIED' });
    expect(everythingIn(error)).not.toContain('Bearer');
    expect(iam.requests).toHaveLength(2);
  });

  test('that IAM refuses fails a bridge at the start, unquoted', async () => {
    const iam = await standIn(({ body }) => [
      400,
      JSON.stringify({ errorCode: 'BXNIM0415E', errorMessage: String(body) }),
    ]);
    const text = bridge({
      credentials: JSON.stringify({ ...credentials, endpoint: iam.endpoint }),
    });
    const { sink } = parseBridgeConfig(text, { iamEndpoint: iam.endpoint });
    const error = await sink.open().catch((thrown: unknown) => thrown);
    await sink.close();
    expect(error).toMatchObject({
      code: 'IAM_REFUSED',
      retriable: false,
      message: expect.stringContaining('BXNIM0415E'),
    });
    expect(everythingIn(error)).not.toContain(SECRET);
  });
});
