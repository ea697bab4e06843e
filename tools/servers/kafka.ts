import { join } from 'node:path';
import type { KafkaAddress } from './addresses.js';
import { generateCertificates } from './certificates.js';
import { requireJava } from './java.js';
import { formatKafkaNode, newClusterId, startKafkaNode, type KafkaSettings } from './kafka-node.js';
import { freePort, LOOPBACK } from './ports.js';
import { terminate, type RunningServer } from './server-process.js';

const username = 'millrace';
const password = 'local-only-secret';
const sessionLifetimeMs = 3000;

const security = 'org.apache.kafka.common.security';
const logins = {
  PLAIN: `${security}.plain.PlainLoginModule required user_${username}="${password}";`,
  'SCRAM-SHA-256': `${security}.scram.ScramLoginModule required;`,
  'SCRAM-SHA-512': `${security}.scram.ScramLoginModule required;`,
  OAUTHBEARER: `${security}.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker";`,
};

/** One broker, with a listener for each kind of security. */
export async function startKafka(directory: string): Promise<RunningServer<KafkaAddress>> {
  requireJava();
  const listen = async (name: string, protocol: string) => ({
    name,
    protocol,
    address: `${LOOPBACK}:${await freePort()}`,
  });
  const controller = await listen('CONTROLLER', 'PLAINTEXT');
  const plain = await listen('PLAINTEXT', 'PLAINTEXT');
  const tls = await listen('TLS', 'SSL');
  const mutualTls = await listen('MUTUALTLS', 'SSL');
  const sasl = await listen('SASL', 'SASL_PLAINTEXT');
  const saslTls = await listen('SASLTLS', 'SASL_SSL');
  const shortSession = await listen('SHORTSESSION', 'SASL_PLAINTEXT');
  const all = [controller, plain, tls, mutualTls, sasl, saslTls, shortSession];

  const settings: KafkaSettings = {
    'node.id': 1,
    'process.roles': 'broker,controller',
    'controller.quorum.voters': `1@${controller.address}`,
    listeners: all.map(({ name, address }) => `${name}://${address}`).join(),
    'listener.security.protocol.map': all.map(({ name, protocol }) => `${name}:${protocol}`).join(),
    'num.network.threads': 2,
    'offsets.topic.replication.factor': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    // A lone broker that is starved of CPU must not be fenced by its own controller.
    'broker.session.timeout.ms': 120_000,
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': join(directory, 'broker-keystore.pem'),
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.location': join(directory, 'ca.pem'),
    'listener.name.mutualtls.ssl.client.auth': 'required',
    'sasl.enabled.mechanisms': Object.keys(logins).join(),
  };
  for (const listener of [sasl, saslTls, shortSession]) {
    for (const [mechanism, login] of Object.entries(logins)) {
      const prefix = `listener.name.${listener.name}.${mechanism}`.toLowerCase();
      settings[`${prefix}.sasl.jaas.config`] = login;
      if (listener === shortSession) {
        settings[`${prefix}.connections.max.reauth.ms`] = sessionLifetimeMs;
      }
    }
  }
  const scramUsers = ['SCRAM-SHA-256', 'SCRAM-SHA-512'].flatMap((mechanism) => [
    '--add-scram',
    `${mechanism}=[name=${username},password=${password}]`,
  ]);

  const certificates = await generateCertificates(directory);
  await formatKafkaNode(directory, newClusterId(), settings, scramUsers);
  const broker = await startKafkaNode(directory, ['-Xms256m', '-Xmx1g']);
  return {
    address: {
      brokers: [plain.address],
      listeners: {
        tls: [tls.address],
        mutualTls: [mutualTls.address],
        sasl: [sasl.address],
        saslTls: [saslTls.address],
        shortSession: [shortSession.address],
      },
      username,
      password,
      sessionLifetimeMs,
      tls: certificates,
    },
    stop: () => terminate(broker, 'SIGKILL'),
  };
}
