import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { KafkaAddress } from './addresses.js';
import { requireProgram, run } from './programs.js';

/** Writes `ca.pem` and `broker-keystore.pem` into `directory`, and gives what a client needs. */
export async function generateCertificates(directory: string): Promise<KafkaAddress['tls']> {
  const openssl = requireProgram('openssl', 'Install OpenSSL 3.');
  const read = (file: string): Promise<string> => readFile(join(directory, file), 'utf8');
  const issue = (name: string, extra: string[]): Promise<Buffer> => {
    const request = `req -x509 -nodes -days 365 -newkey ec -pkeyopt ec_paramgen_curve:P-256
      -subj /CN=millrace-${name} -keyout ${name}.key -out ${name}.pem`;
    return run(openssl, [...request.split(/\s+/), ...extra], { cwd: directory });
  };
  const signed = ['-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', 'basicConstraints=CA:FALSE'];

  await issue('ca', []);
  await issue('broker', [...signed, '-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1']);
  await issue('client', signed);
  const keystore = (await read('broker.key')) + (await read('broker.pem'));
  await writeFile(join(directory, 'broker-keystore.pem'), keystore);
  return {
    ca: await read('ca.pem'),
    cert: await read('client.pem'),
    key: await read('client.key'),
  };
}
