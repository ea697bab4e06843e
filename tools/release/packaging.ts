import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { run } from '../servers/programs.js';
import { readManifest, repositoryRoot } from './manifests.js';

export const releaseDirectory = join(repositoryRoot, 'release');

export function tarballOf(packageDirectory: string): string {
  const { version } = readManifest(packageDirectory);
  return join(releaseDirectory, `millrace-${basename(packageDirectory)}-${version}.tgz`);
}

// An install that needs a compiler fails.
const options = { env: { CC: 'false', CXX: 'false' }, timeoutMs: 900_000 };

export function npm(args: readonly string[], cwd: string): Promise<Buffer> {
  return run('npm', [...args, '--no-audit', '--no-fund'], { ...options, cwd });
}

export function pnpm(args: readonly string[], cwd: string): Promise<Buffer> {
  const { packageManager = 'pnpm' } = readManifest(repositoryRoot);
  return run('npx', ['--yes', packageManager, ...args], { ...options, cwd });
}

export async function createProject(directory: string): Promise<string> {
  await mkdir(directory, { recursive: true });
  await writeFile(join(directory, 'package.json'), '{ "private": true }\n');
  return directory;
}
