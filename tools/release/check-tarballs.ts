import { ok } from 'node:assert';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { run } from '../servers/programs.js';
import { check } from './checklist.js';
import { packageDirectories } from './manifests.js';
import { npm, releaseDirectory, tarballOf } from './packaging.js';
import { tools } from './toolbox.js';

export async function checkTarballs(): Promise<void> {
  for (const directory of packageDirectories) {
    const tarball = tarballOf(directory);
    await check(`${basename(tarball)}: contents, publint, attw, publish --dry-run`, async () => {
      ok(existsSync(join(directory, 'dist/index.js')), 'The build left no dist/index.js.');
      const files = String(await run('tar', ['-tzf', tarball])).split('\n');
      for (const file of ['LICENSE', 'README.md']) {
        ok(files.includes(`package/${file}`), `It has no ${file}.`);
      }
      await run(tools.publint, ['--strict', tarball]);
      await run(tools.attw, [tarball, '--no-definitely-typed']);
      await npm(['publish', '--dry-run', '--offline', tarball], releaseDirectory);
    });
  }
}
