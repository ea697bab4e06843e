import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { requireProgram, run } from './programs.js';

export const cacheDirectory = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
  'millrace',
);

const COMPLETE = '.complete';

/** The cache folder `name`, if an earlier `cached` filled it. */
export function findCached(name: string): string | undefined {
  const directory = join(cacheDirectory, name);
  return existsSync(join(directory, COMPLETE)) ? directory : undefined;
}

type Fill = (directory: string) => Promise<unknown>;

const requests = new Map<string, Promise<string>>();

/** The cache folder `name`, filled on first use. An interrupted fill starts again. */
export function cached(name: string, fill: Fill): Promise<string> {
  const request = requests.get(name) ?? fillUnlessComplete(name, fill);
  requests.set(name, request);
  return request;
}

async function fillUnlessComplete(name: string, fill: Fill): Promise<string> {
  const directory = join(cacheDirectory, name);
  if (findCached(name)) return directory;
  console.error(`Fetching ${name} into ${cacheDirectory}`);
  await rm(directory, { recursive: true, force: true });
  await mkdir(cacheDirectory, { recursive: true });
  await fill(directory);
  await writeFile(join(directory, COMPLETE), '');
  return directory;
}

/** A classpath with these `group:artifact:version` coordinates and all that they need. */
export async function mavenClasspath(coordinates: readonly string[]): Promise<string> {
  const digest = createHash('sha256').update(coordinates.join()).digest('hex').slice(0, 8);
  const directory = await cached(`${coordinates[0]?.split(':')[1]}-${digest}`, async (cwd) => {
    const mvn = requireProgram('mvn', 'Install Maven.');
    await mkdir(cwd);
    await writeFile(join(cwd, 'pom.xml'), pom(coordinates));
    const copy = [
      'dependency:copy-dependencies',
      '-DoutputDirectory=lib',
      '-DincludeScope=runtime',
    ];
    await run(mvn, ['--quiet', '--batch-mode', ...copy], { cwd, timeoutMs: 600_000 });
  });
  return join(directory, 'lib', '*');
}

function pom(coordinates: readonly string[]): string {
  const identify = (coordinate: string): string => {
    const [group, artifact, version] = coordinate.split(':');
    return `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
  };
  const dependencies = coordinates.map((each) => `<dependency>${identify(each)}</dependency>`);
  return `<project><modelVersion>4.0.0</modelVersion>${identify('millrace:classpath:1')}
<dependencies>${dependencies.join('\n')}</dependencies></project>`;
}
