// Vitest runs this once, before any test file.
import { requireProgram } from './programs.js';
import { installPython } from './python.js';
import { reuseOrStartServers } from './start-servers.js';

const suitesThatNeed: Record<string, string> = {
  kafka: 'run against Apache Kafka',
  s3: 'write to an S3 server (SeaweedFS)',
  sqs: 'send to an SQS server (ElasticMQ)',
  influx: 'write to InfluxDB',
  postgres: 'write to PostgreSQL',
  kcat: 'exchange records with kcat',
  python: 'read our files with DuckDB, pyarrow or fastavro',
  chromium: 'drive a browser',
};

const programChecks = {
  kcat: () => requireProgram('kcat', 'Install kcat.'),
  chromium: () => requireProgram('chromium', 'Install Chromium.'),
  python: installPython,
};

async function findMissingPrograms(): Promise<Record<string, string>> {
  const missing: Record<string, string> = {};
  for (const [name, check] of Object.entries(programChecks)) {
    try {
      await check();
    } catch (error) {
      missing[name] = (error as Error).message;
    }
  }
  return missing;
}

export default async function setup(): Promise<() => Promise<void>> {
  const [{ failures, stop }, missingPrograms] = await Promise.all([
    reuseOrStartServers(),
    findMissingPrograms(),
  ]);
  const list = Object.entries({ ...failures, ...missingPrograms })
    .map(([name, reason]) => `- Suites that ${suitesThatNeed[name]}: ${reason}`)
    .join('\n');
  if (list && process.env.CI === 'true') {
    await stop();
    throw new Error(`With CI=true no suite may be skipped, and these cannot run:\n${list}`);
  }
  if (list) console.warn(`Skipping (see CONTRIBUTING.md):\n${list}`);
  return stop;
}
