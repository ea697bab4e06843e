import { packageDirectories, readManifest, rootEntries, type Versions } from './manifests.js';

/** The fields of the root package.json that follow from the packages'. */
export function derivedRootFields(): object {
  const entries = rootEntries();
  const target = (file: string, condition: string): string =>
    `./dist/${file}.${condition === 'require' ? 'cjs' : 'js'}`;
  const exports = entries.map(({ path, file, conditions }) => [
    `./${path}`,
    Object.fromEntries(conditions.map((condition) => [condition, target(file, condition)])),
  ]);
  const types = entries.map(({ path, file }) => [path, [`dist/${file}.d.cts`]]);
  return {
    sideEffects: packageDirectories.flatMap((each) => readManifest(each).sideEffects || []),
    files: ['dist'],
    exports: { ...Object.fromEntries(exports), './package.json': './package.json' },
    typesVersions: { '*': Object.fromEntries(types) },
    dependencies: thirdParty('dependencies'),
    peerDependencies: thirdParty('peerDependencies'),
  };
}

function thirdParty(field: 'dependencies' | 'peerDependencies'): Versions {
  const versions: Versions = {};
  for (const directory of packageDirectories) {
    for (const [name, version] of Object.entries(readManifest(directory)[field] ?? {})) {
      if (version.startsWith('workspace:')) continue;
      if ((versions[name] ??= version) !== version) {
        throw new Error(`The packages ask for ${name} as ${versions[name]} and as ${version}.`);
      }
    }
  }
  return Object.fromEntries(Object.entries(versions).sort());
}
