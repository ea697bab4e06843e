// The last step of `npm run pack`: a tarball of each built package, in release/.
import { rm } from 'node:fs/promises';
import { packageDirectories } from './manifests.js';
import { pnpm, releaseDirectory, tarballOf } from './packaging.js';

await rm(releaseDirectory, { recursive: true, force: true });
for (const directory of packageDirectories) {
  // Unlike npm, pnpm fills in `workspace:` ranges and adds the root's licence.
  await pnpm(['pack', '--out', tarballOf(directory)], directory);
  console.log(tarballOf(directory));
}
