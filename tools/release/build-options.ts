import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Options } from 'tsup';
import type { Entry } from './manifests.js';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

/** Published as ES modules only, which Jest cannot require, so what we use is built in. */
export const inlinedPackages = ['hyparquet-writer', 'hyparquet'];

export function buildOptions(entries: readonly Entry[], compilerOptions: object = {}): Options {
  return {
    entry: Object.fromEntries(entries.map(({ file, source }) => [file, source])),
    format: ['esm', 'cjs'],
    target: 'node20',
    clean: true,
    // Entries share one copy of each class, and what is imported lazily stays unloaded.
    splitting: true,
    // Without `node:`, a user's package or Jest mock of the same name could stand in.
    removeNodeProtocol: false,
    noExternal: inlinedPackages,
    dts: { compilerOptions: { ignoreDeprecations: '6.0', ...compilerOptions } },
    esbuildPlugins: [licenceNotices],
    // tsup's own shims mistake jsdom for a browser, and break ES modules inside a CommonJS bundle.
    esbuildOptions(options, { format }) {
      if (format !== 'cjs') return;
      options.define = { ...options.define, 'import.meta.url': 'importMetaUrl' };
      options.inject = [fileURLToPath(new URL('import-meta-url.ts', import.meta.url))];
    },
  };
}

/** Ships the licence of each package whose code was built in. */
const licenceNotices: Plugin = {
  name: 'licence-notices',
  setup(build) {
    const folders = new Map<string, string>();
    build.onLoad({ filter: /node_modules/ }, ({ path }) => {
      const [folder, name] = /^.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(path) ?? [];
      if (folder && name) folders.set(name, folder);
      return undefined;
    });
    build.onEnd(async ({ outputFiles }) => {
      for (const [name, folder] of folders) {
        if (!inlinedPackages.includes(name)) throw new Error(`${name} is not a dependency.`);
        // With LICENSE in this name, pnpm would leave ours out of the tarball.
        const path = join(build.initialOptions.outdir ?? '', `${name}.notice.txt`);
        const contents = await readFile(join(folder, 'LICENSE'));
        outputFiles?.push({ path, contents, text: contents.toString(), hash: '' });
      }
    });
  },
};
