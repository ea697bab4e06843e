import { GetObjectCommand, ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createBucket, deleteBucket, s3Client } from '../servers/aws.js';
import { kafkajsClient, servers } from '../servers/index.js';

// Other suites prove that we handle refusals, which means little unless the servers do refuse.

describe.skipIf(!servers.kafka)('the Kafka listeners', () => {
  const { listeners, tls, username, password } = servers.kafka ?? {};

  async function reach(brokers, security) {
    const admin = kafkajsClient({ brokers, retry: { retries: 0 }, ...security }).admin();
    onTestFinished(() => admin.disconnect());
    await admin.connect();
    const { brokers: found } = await admin.describeCluster();
    expect(found.map(({ host, port }) => `${host}:${port}`)).toEqual(brokers);
  }

  test('TLS needs our authority, and mutual TLS the client certificate', async () => {
    await reach(listeners.tls, { ssl: { ca: tls.ca } });
    await reach(listeners.mutualTls, { ssl: tls });
    await expect(reach(listeners.tls, { ssl: true })).rejects.toThrow(/certificate/);
    await expect(reach(listeners.mutualTls, { ssl: { ca: tls.ca } })).rejects.toThrow(/onnection/);
  });

  test.each(['plain', 'scram-sha-256', 'scram-sha-512'])(
    '%s checks passwords',
    async (mechanism) => {
      const sasl = { mechanism, username, password };
      await reach(listeners.saslTls, { sasl, ssl: { ca: tls.ca } });
      const wrong = reach(listeners.sasl, { sasl: { mechanism, username, password: 'wrong' } });
      await expect(wrong).rejects.toThrow(/authentication failed/i);
    },
  );

  test('OAUTHBEARER takes an unsigned token', async () => {
    const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');
    const iat = Math.floor(Date.now() / 1000);
    const value = `${encode({ alg: 'none' })}.${encode({ sub: username, iat, exp: iat + 600 })}.`;
    const oauthBearerProvider = async () => ({ value });
    await reach(listeners.sasl, { sasl: { mechanism: 'oauthbearer', oauthBearerProvider } });
  });
});

test.skipIf(!servers.s3)('the write-only S3 keys can neither read nor list', async () => {
  const Bucket = await createBucket();
  onTestFinished(() => deleteBucket(Bucket));
  const client = s3Client({ credentials: servers.s3.writeOnlyCredentials });
  onTestFinished(() => client.destroy());

  await client.send(new PutObjectCommand({ Bucket, Key: 'a', Body: 'a' }));
  const denied = { name: 'AccessDenied' };
  await expect(client.send(new GetObjectCommand({ Bucket, Key: 'a' }))).rejects.toMatchObject(
    denied,
  );
  await expect(client.send(new ListObjectsV2Command({ Bucket }))).rejects.toMatchObject(denied);
});
