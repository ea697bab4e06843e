// `npm run sync-root`: copies the packages' exports and dependencies to the root package.json.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, repositoryRoot } from './manifests.js';
import { derivedRootFields } from './root-manifest.js';

const manifest = { ...readManifest(repositoryRoot), ...derivedRootFields() };
writeFileSync(join(repositoryRoot, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
console.log('Wrote package.json. If a dependency changed, update the lockfile with pnpm install.');
