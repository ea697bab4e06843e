import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { repositoryRoot } from '../../tools/servers/worker.js';

/** Leaves packages out of the bundle, but points at the copy that their importer would load. */
const externalPackages: Plugin = {
  name: 'external-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || kind === 'entry-point' || path.startsWith('@millrace/')) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      if (found.external || found.errors.length > 0) return { path, external: true };
      return { path: pathToFileURL(found.path).href, external: true };
    });
  },
};

/** Keeps `import.meta` pointing at the source, so that paths relative to it still hold. */
const sourceLocations: Plugin = {
  name: 'source-locations',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      loader: 'ts',
      contents: (await readFile(path, 'utf8'))
        .replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path).href))
        .replaceAll('import.meta.dirname', JSON.stringify(dirname(path))),
    }));
  },
};

/**
 * Compiles a module as the published packages are compiled, and gives the result's path.
 * Under tsx it would run slower than it does for users.
 */
export async function bundle(module: URL, directory: string): Promise<string> {
  await build({
    entryPoints: { entry: fileURLToPath(module) },
    outdir: directory,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    conditions: [],
    mainFields: ['main'],
    tsconfig: join(repositoryRoot, 'tsconfig.base.json'),
    plugins: [externalPackages, sourceLocations],
    logLevel: 'error',
  });
  return join(directory, 'entry.mjs');
}
