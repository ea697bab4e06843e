// `npm run check-docs [path...]`: compiles the code in the docs and follows their relative links.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { checkDocs } from './docs/check.js';
import { repositoryRoot } from './servers/worker.js';

const packagesDirectory = join(repositoryRoot, 'packages');
const packages = readdirSync(packagesDirectory);

// Generated from doc comments, which are checked where they stand.
const apiReference = join(repositoryRoot, 'docs/api');

function filesAt(path: string): string[] {
  if (path === apiReference) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => !['node_modules', 'dist', 'test'].includes(name))
    .flatMap((name) => filesAt(join(path, name)));
}

const everything = ['README.md', 'CONTRIBUTING.md', 'docs', 'packages', 'examples/README.md']
  .map((path) => join(repositoryRoot, path))
  .filter((path) => existsSync(path));
const chosen = process.argv.slice(2).map((path) => resolve(path));

const { snippets, problems } = checkDocs(
  (chosen.length > 0 ? chosen : everything).flatMap(filesAt),
  packages.map((name) => `@millrace/${name}`),
);
for (const { file, line, message } of problems) {
  console.error(`${relative(process.cwd(), file)}:${line}: ${message}`);
}
console.log(`Code blocks compiled: ${snippets}. Problems: ${problems.length}.`);
if (problems.length > 0) process.exitCode = 1;
