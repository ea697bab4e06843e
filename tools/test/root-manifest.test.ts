import { expect, test } from 'vitest';
import { packageDirectories, readManifest, repositoryRoot } from '../release/manifests.js';
import { derivedRootFields } from '../release/root-manifest.js';

const root = readManifest(repositoryRoot);
const packages = packageDirectories.map(readManifest);

test('the root package.json follows the packages (if not: npm run sync-root)', () => {
  expect(root).toEqual({ ...root, ...derivedRootFields() });
});

test('all packages have one version', () => {
  expect(new Set(packages.map(({ version }) => version))).toEqual(new Set([root.version]));
});

test('a git install builds in the same Parquet writer as the tarball', () => {
  const cos = packages.find(({ name }) => name === '@millrace/cos');
  expect(root.devDependencies['hyparquet-writer']).toMatch(/^\d/);
  expect(cos.devDependencies['hyparquet-writer']).toBe(root.devDependencies['hyparquet-writer']);
});
