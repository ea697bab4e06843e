import { readFileSync } from 'node:fs';
import type { ConnectionOptions as TlsOptions } from 'node:tls';
import { messageOf } from '../../errors.js';
import type { ConnectionOptions } from '../../routing/connection-options.js';
import { choicesOf, configError, defined, type PscValues } from './psc-values.js';

const PROTOCOLS = {
  plaintext: { tls: false, sasl: false },
  ssl: { tls: true, sasl: false },
  sasl_plaintext: { tls: false, sasl: true },
  sasl_ssl: { tls: true, sasl: true },
};

const JAVA_KEYSTORE_MAGIC = 'feedfeed';

/** The `ssl` and `sasl` options. Where the caller gives one, its keys are not read. */
export function securityOptions(values: PscValues, given: ConnectionOptions): ConnectionOptions {
  const protocol = values.choice('security.protocol', PROTOCOLS);
  const wantsSasl = protocol?.sasl ?? values.secret('sasl.jaas.config') !== undefined;
  const sasl = given.sasl ?? (wantsSasl ? saslOptions(values) : undefined);
  if (given.ssl !== undefined || protocol?.tls === false) return { sasl };
  const tls = defined({ ...trustOptions(values), ...identityOptions(values) });
  return { sasl, ssl: Object.keys(tls).length > 0 ? tls : protocol?.tls };
}

function saslOptions(values: PscValues): ConnectionOptions['sasl'] {
  const mechanism = values.choice(
    'sasl.mechanism',
    choicesOf(['plain', 'scram-sha-256', 'scram-sha-512'] as const),
  );
  const [username, password] = ['username', 'password'].map((name) => {
    const pattern = new RegExp(
      `\\s${name}\\s*=\\s*(?:"((?:[^"\\\\]|\\\\.)*)"|'([^']*)'|([^\\s;]+))`,
    );
    const [, double, single, bare] = pattern.exec(values.secret('sasl.jaas.config') ?? '') ?? [];
    return double?.replace(/\\(.)/g, '$1') ?? single ?? bare;
  });
  if (mechanism && username !== undefined && password !== undefined)
    return { mechanism, username, password };
  throw configError(
    `SASL needs ${values.nameOf('sasl.mechanism')}, and a username and password in ` +
      `${values.nameOf('sasl.jaas.config')}. For any other login, pass the sasl option in code.`,
  );
}

function trustOptions(values: PscValues): TlsOptions {
  const store = readStore(values, 'ssl.truststore.location');
  if (store && !isPem(store)) throw unreadableStore(values, 'ssl.truststore.location', 'PEM');
  return { ca: store?.toString() ?? inlinePem(values.secret('ssl.truststore.certificates')) };
}

function identityOptions(values: PscValues): TlsOptions {
  const store = readStore(values, 'ssl.keystore.location');
  if (store?.toString('hex', 0, 4) === JAVA_KEYSTORE_MAGIC) {
    throw unreadableStore(values, 'ssl.keystore.location', 'PEM or PKCS12');
  }
  if (store && !isPem(store))
    return { pfx: store, passphrase: values.secret('ssl.keystore.password') };
  return {
    key: store?.toString() ?? inlinePem(values.secret('ssl.keystore.key')),
    cert: store?.toString() ?? inlinePem(values.secret('ssl.keystore.certificate.chain')),
    passphrase: values.secret('ssl.key.password'),
  };
}

type StoreKey = `ssl.${'key' | 'trust'}store.location`;

function readStore(values: PscValues, key: StoreKey): Buffer | undefined {
  const path = values.name(key);
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch (error) {
    throw configError(`${values.nameOf(key)} cannot be read: ${messageOf(error)}`, error);
  }
}

function unreadableStore(values: PscValues, key: StoreKey, formats: string): Error {
  return configError(
    `${values.nameOf(key)} must be a ${formats} file for Node to read it. Convert it with keytool.`,
  );
}

function isPem(store: Buffer): boolean {
  return store.includes('-----BEGIN ');
}

/** A properties file's continued lines lose their breaks, which OpenSSL needs back. */
function inlinePem(text: string | undefined): string | undefined {
  return text?.replace(/\s*(-----[A-Z\d ]+-----)\s*/g, '\n$1\n');
}
