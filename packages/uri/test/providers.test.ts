import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import {
  EnvironmentDiscovery,
  FileDiscovery,
  parseBrokers,
  ServersetDiscovery,
  StaticDiscovery,
  TopicUri,
} from '../src/index.js';

const RN = 'rn:kafka:prod:aws_EU-north-1::Main:';
const plain = TopicUri.parse(`${RN}orders`);
const secure = TopicUri.parse(`secure:/${RN}orders`);
const sasl = { mechanism: 'scram-sha-512', username: 'app', password: 'hunter2' } as const;

let directory: string;
beforeEach(async () => void (directory = await mkdtemp(join(tmpdir(), 'discovery-'))));
afterEach(() => rm(directory, { recursive: true }));

async function save(name: string, text: string) {
  await writeFile(join(directory, name), text);
  return join(directory, name);
}

test('a list of brokers is read as people type it', () => {
  expect(parseBrokers(' a:1, b.c:2\r\n[::1]:3,a:1,', 'It')).toEqual(['a:1', 'b.c:2', '[::1]:3']);
  for (const bad of ['', 'a', 'a:0', 'a:70000', '::1:9092', 'ssl://a:1'])
    expect(() => parseBrokers(bad, 'It')).toThrow(/^It lists/);
  expect(() => parseBrokers('app:hunter2@a:1', 'It')).toThrow(/^(?!.*hunter2)/);
});

describe('StaticDiscovery', () => {
  test('answers for the prefix, or for any protocol if the key has none', async () => {
    const exact = new StaticDiscovery({ [secure.prefix]: { brokers: ['a:1'], sasl } });
    expect(await exact.discover(secure)).toEqual({ brokers: ['a:1'], sasl });
    expect(await exact.discover(plain)).toBeUndefined();
    expect(await new StaticDiscovery({ [RN]: 'a:1,b:2' }).discover(secure)).toEqual({
      brokers: ['a:1', 'b:2'],
    });
    expect(inspect(exact, { depth: null })).not.toContain('hunter2');
  });

  test('refuses a key that names a topic', () => {
    expect(() => new StaticDiscovery({ [String(plain)]: ['a:1'] })).toThrow(/Leave out "orders"/);
  });
});

describe('EnvironmentDiscovery', () => {
  const env = {
    MILLRACE_CLUSTER_EU_1_URI: `${secure.prefix}\r`,
    MILLRACE_CLUSTER_EU_1_BROKERS: 'a:1, b:2',
    PATH: '/bin',
  };

  test('answers with TLS files and SASL', async () => {
    const provider = new EnvironmentDiscovery({
      env: {
        ...env,
        MILLRACE_CLUSTER_EU_1_SSL_CA_FILE: await save('ca.pem', 'authority'),
        MILLRACE_CLUSTER_EU_1_SSL_KEY_FILE: '',
        MILLRACE_CLUSTER_EU_1_SASL_MECHANISM: 'SCRAM-SHA-512',
        MILLRACE_CLUSTER_EU_1_SASL_USERNAME: 'app',
        millrace_cluster_eu_1_sasl_password: 'hunter2',
      },
    });
    expect(await provider.discover(secure)).toStrictEqual({
      brokers: ['a:1', 'b:2'],
      ssl: { ca: 'authority' },
      sasl,
    });
    expect(await provider.discover(plain)).toBeUndefined();
    expect(inspect(provider, { depth: null })).not.toContain('hunter2');
  });

  test.each([
    [{ MILLRACE_CLUSTER_EU_1_BROKER: 'a:1' }, /EU_1_BROKER is not a known setting/],
    [{ MILLRACE_CLUSTER_EU1_BROKERS: 'a:1' }, /EU1_URI is not set/],
    [{ MILLRACE_CLUSTER_EU_1_BROKERS: '' }, /EU_1_BROKERS lists no broker/],
    [{ MILLRACE_CLUSTER_US_URI: secure.prefix }, /listed twice/],
    [{ MILLRACE_CLUSTER_EU_1_SASL_PASSWORD: 'hunter2' }, /needs a SASL mechanism/],
  ])('names the mistake in %j', async (mistake, message) => {
    await expect(
      new EnvironmentDiscovery({ env: { ...env, ...mistake } }).discover(secure),
    ).rejects.toThrow(message);
  });
});

describe('ServersetDiscovery', () => {
  const provider = () => new ServersetDiscovery({ directory, environment: 'prod', cloud: 'aws' });

  test('reads one file for each protocol, afresh', async () => {
    await save('eu-north-1.discovery.main.serverset', '\ufeff# rack 1\r\na:1 \r\n\r\nb:2 # new');
    expect(await provider().discover(plain)).toEqual({ brokers: ['a:1', 'b:2'] });
    expect(await provider().discover(secure)).toBeUndefined();
    await save('eu-north-1.discovery.main_tls.serverset', 'c:3\n');
    expect(await provider().discover(secure)).toEqual({ brokers: ['c:3'] });
  });

  test('does not give the brokers of one environment to another', async () => {
    await save('eu-north-1.discovery.main.serverset', 'a:1');
    expect(await provider().discover(TopicUri.parse(RN.replace('prod', 'dev')))).toBeUndefined();
  });

  test('takes an empty file for an outage, and a bad line for a mistake', async () => {
    await save('eu-north-1.discovery.main.serverset', '\n');
    await expect(provider().discover(plain)).rejects.toMatchObject({ retriable: true });
    await save('eu-north-1.discovery.main.serverset', 'a:1\nb\n');
    await expect(provider().discover(plain)).rejects.toMatchObject({
      code: 'INVALID_ENDPOINT',
      retriable: false,
    });
  });
});

describe('FileDiscovery', () => {
  const discover = async (text: string, uri = secure) =>
    new FileDiscovery({ path: await save('discovery.json', text) }).discover(uri);
  const fileWith = (entry: unknown) => JSON.stringify({ [secure.prefix]: entry }, null, 2);

  test('reads the fallback file of PSC', async () => {
    const text = `\ufeff${fileWith({ connect: 'a:1,b:2', securityProtocol: null, secureConfigs: {} })}`;
    expect(await discover(text)).toEqual({ brokers: ['a:1', 'b:2'] });
    expect(await discover(text, plain)).toBeUndefined();
  });

  test('applies its security settings', async () => {
    const entry = {
      Connect: ['a:1'],
      securityProtocol: 'sasl_ssl',
      secureConfigs: { 'ssl.truststore.certificates': 'authority' },
      sasl,
    };
    expect(await discover(fileWith(entry))).toEqual({
      brokers: ['a:1'],
      ssl: { ca: 'authority' },
      sasl,
    });
    expect(
      await discover(fileWith({ connect: 'a:1', securityProtocol: 'PLAINTEXT' })),
    ).toMatchObject({ ssl: false });
  });

  test.each([
    ['{\n"a": 1,\n}', /not valid JSON on line 3/],
    ['{"password": hunter2}', /^(?!.*hunter2).*not valid JSON/],
    ['[]', /must be a JSON object/],
    ['{"main": {}}', /discovery.json: "main" is not a topic URI/],
    [fileWith({ conect: 'a:1' }), /unknown key "conect"/],
    [fileWith({}), /lists no broker/],
    [fileWith({ connect: 'a:1', securityProtocol: 'TLS' }), /unknown securityProtocol/],
    [
      fileWith({ connect: 'a:1', secureConfigs: { 'ssl.keystore.location': 'a.jks' } }),
      /unknown key "ssl.keystore.location"/,
    ],
  ])('does not pass over %j', async (text, message) => {
    await expect(discover(text)).rejects.toThrow(message);
  });

  test('says when the file is missing', async () => {
    await expect(
      new FileDiscovery({ path: join(directory, 'none') }).discover(plain),
    ).rejects.toThrow(/no file at/);
  });
});
