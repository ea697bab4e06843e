import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const repositoryRoot = fileURLToPath(new URL('../..', import.meta.url));

export type Versions = Record<string, string>;

export interface Manifest {
  name: string;
  version: string;
  packageManager?: string;
  sideEffects: false | string[];
  exports: Record<string, string | Record<string, string>>;
  dependencies?: Versions;
  devDependencies?: Versions;
  peerDependencies?: Versions;
}

/** One thing that users can import. */
export interface Entry {
  /** Such as `core` or `sqs/receive`. */
  path: string;
  /** The built file's name, without its extension. */
  file: string;
  source: string;
  conditions: string[];
}

export function readManifest(directory: string): Manifest {
  return JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8')) as Manifest;
}

export const packageDirectories = readdirSync(join(repositoryRoot, 'packages')).map((name) =>
  join(repositoryRoot, 'packages', name),
);

/** A package's `exports` say what is built: `dist/x.js` comes from `src/x.ts`. */
export function entriesOf(directory: string): Entry[] {
  return Object.entries(readManifest(directory).exports).flatMap(([subpath, targets]) => {
    if (typeof targets === 'string' || !targets.import) return [];
    const file = basename(targets.import, '.js');
    return {
      path: basename(directory) + subpath.slice(1),
      file,
      source: join(directory, 'src', `${file}.ts`),
      conditions: Object.keys(targets),
    };
  });
}

/** The root package, which a git install gives, holds the entries of all in one folder. */
export function rootEntries(): Entry[] {
  return packageDirectories
    .flatMap(entriesOf)
    .map((entry) => ({ ...entry, file: entry.path.replace('/', '-') }));
}
