// `npm run api-docs`: writes docs/api from the doc comments. With `-- --check`, fails if it is stale.
import { cp, mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { repositoryRoot } from '../release/manifests.js';
import { writeReference } from './reference.js';

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
const published = join(repositoryRoot, 'docs/api');
const fresh = await mkdtemp(join(tmpdir(), 'millrace-api-'));

async function stalePages(): Promise<string[]> {
  const read = (directory: string, name: string): Promise<unknown> =>
    readFile(join(directory, name), 'utf8').catch(() => undefined);
  const stale = [];
  for (const name of new Set([...(await readdir(fresh)), ...(await readdir(published))])) {
    if ((await read(fresh, name)) !== (await read(published, name))) stale.push(name);
  }
  return stale;
}

try {
  await writeReference(fresh);
  if (values.check) {
    const stale = await stalePages();
    if (stale.length > 0) {
      console.error(`Stale in docs/api: ${stale.join(', ')}. Run: npm run api-docs`);
      process.exitCode = 1;
    }
  } else {
    await rm(published, { recursive: true, force: true });
    await cp(fresh, published, { recursive: true });
  }
} finally {
  await rm(fresh, { recursive: true });
}
