// What users run our packages with. It is kept out of the workspace, which `npm test` installs.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { cached } from '../servers/cache.js';
import { createProject, npm } from './packaging.js';

const platform = `${process.platform}-${process.arch}`;
const nodePackage = platform === 'darwin-arm64' ? `node-bin-${platform}` : `node-${platform}`;

const wanted = [
  `node20@npm:${nodePackage}@20.19.0`,
  `node24@npm:${nodePackage}@24.24.0`,
  'typescript5@npm:typescript@5.9.3',
  'typescript6@npm:typescript@6.0.3',
  '@arethetypeswrong/cli@0.18.5',
  'esbuild@0.27.7',
  'jest@30.5.2',
  'publint@0.3.25',
];

const digest = createHash('sha256').update(wanted.join()).digest('hex').slice(0, 8);
const directory = await cached(`install-tools-${digest}`, async (folder) => {
  await createProject(folder);
  await npm(['install', '--ignore-scripts', ...wanted], folder);
});
const tool = (path: string): string => join(directory, 'node_modules', path);

export const nodes = { 'Node 20': tool('node20/bin/node'), 'Node 24': tool('node24/bin/node') };

export const tools = {
  attw: tool('.bin/attw'),
  esbuild: tool('.bin/esbuild'),
  jest: tool('jest/bin/jest.js'),
  publint: tool('.bin/publint'),
  tsc5: tool('typescript5/bin/tsc'),
  tsc6: tool('typescript6/bin/tsc'),
};
