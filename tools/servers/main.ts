// `npm run servers`: keeps the local servers up, for tests, examples and benchmarks to share.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { addressFile, findAnsweringServers, type Servers } from './addresses.js';
import { cacheDirectory } from './cache.js';
import { startServers } from './start-servers.js';

function printAddresses({ kafka, s3, sqs, influx, postgres }: Servers): void {
  const variables = {
    KAFKA_BROKERS: kafka?.brokers.join(),
    AWS_ENDPOINT_URL_S3: s3?.endpoint,
    AWS_ENDPOINT_URL_SQS: sqs?.endpoint,
    AWS_REGION: (s3 ?? sqs)?.region,
    AWS_ACCESS_KEY_ID: (s3 ?? sqs)?.credentials.accessKeyId,
    AWS_SECRET_ACCESS_KEY: (s3 ?? sqs)?.credentials.secretAccessKey,
    INFLUX_URL: influx?.url,
    DATABASE_URL: postgres?.url,
  };
  for (const [name, value] of Object.entries(variables)) {
    if (value) console.log(`export ${name}=${value}`);
  }
}

async function serveUntilInterrupted(): Promise<void> {
  const interrupted = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const { servers, failures, directory, stop } = await startServers();
  for (const [name, reason] of Object.entries(failures)) console.error(`No ${name}: ${reason}`);
  if (Object.keys(servers).length > 0) {
    await mkdir(cacheDirectory, { recursive: true });
    await writeFile(addressFile, JSON.stringify({ pid: process.pid, servers }, null, 2));
    printAddresses(servers);
    console.error(`Data and logs are in ${directory}. Ctrl-C stops the servers and deletes both.`);
    await interrupted;
    await rm(addressFile, { force: true });
  } else {
    process.exitCode = 1;
  }
  await stop();
}

const running = await findAnsweringServers();
if (running) {
  console.error(`The servers are already running, says ${addressFile}.`);
  printAddresses(running);
} else {
  await serveUntilInterrupted();
}
