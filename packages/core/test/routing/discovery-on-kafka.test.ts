import { StaticDiscovery, type Endpoint, type ServiceDiscoveryProvider } from '@millrace/uri';
import { once } from 'node:events';
import net from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { requireServer, servers } from '../../../../tools/servers/index.js';
import { Router } from '../../src/index.js';

const RN = 'rn:kafka:test:local_here::main:';

function listTopics(uri: string, provider: ServiceDiscoveryProvider) {
  const router = new Router({ discovery: [provider] });
  onTestFinished(() => router.close());
  return router.route(uri).transport.listTopics();
}

describe.skipIf(!servers.kafka)('on Kafka', () => {
  test("an answer's TLS and SASL settings are used", async () => {
    const { listeners, tls, username, password } = requireServer('kafka');
    const ask = (given: string) => {
      const endpoint: Endpoint = {
        brokers: listeners.saslTls,
        ssl: { ca: tls.ca },
        sasl: { mechanism: 'scram-sha-256', username, password: given },
      };
      return listTopics(`secure:/${RN}`, new StaticDiscovery({ [RN]: endpoint }));
    };
    expect(await ask(password)).toBeInstanceOf(Array);
    await expect(ask('wrong')).rejects.toMatchObject({ code: 'AUTHENTICATION_FAILED' });
  });

  test('a secure URI fails on a listener without TLS', async () => {
    const provider = new StaticDiscovery({ [RN]: requireServer('kafka').brokers });
    await expect(listTopics(`secure:/${RN}`, provider)).rejects.toMatchObject({
      code: 'TLS_FAILED',
    });
  });

  test('discovery is asked again when its brokers do not answer', async () => {
    const gone = net.createServer().listen(0, '127.0.0.1');
    await once(gone, 'listening');
    const stale = [[`127.0.0.1:${(gone.address() as net.AddressInfo).port}`]];
    await once(gone.close(), 'close');
    const discover = async () => ({ brokers: stale.pop() ?? requireServer('kafka').brokers });
    expect(await listTopics(RN, { discover })).toBeInstanceOf(Array);
  });

  test('an unknown cluster fails with the error of discovery', async () => {
    await expect(listTopics(RN, new StaticDiscovery({}))).rejects.toMatchObject({
      code: 'CLUSTER_NOT_FOUND',
    });
  });
});
