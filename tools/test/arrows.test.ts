import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { repositoryRoot } from '../servers/worker.js';

// The real config, less the rules that need the file to be on disk.
const eslint = new ESLint({
  cwd: repositoryRoot,
  overrideConfig: typescript.configs.disableTypeChecked,
});

const FORMS = [
  (from) => `import '${from}';`,
  (from) => `export * from '${from}';`,
  (from) => `export type { T } from '${from}';`,
  (from) => `await import('${from}');`,
  (from) => `export type T = import('${from}').T;`,
];

async function problems(file, lines) {
  const [{ messages }] = await eslint.lintText(lines.join('\n'), { filePath: `packages/${file}` });
  return messages.map(({ line }) => line);
}

const importing = (from) => FORMS.map((form) => form(from));

test.each([
  ['uri/src/a.ts', '@millrace/core'],
  ['uri/src/a.ts', '../../core/src/errors.js'],
  ['core/src/a.ts', '@millrace/cos'],
  ['core/src/kafka/kafkajs-internals.ts', '@millrace/sqs/receive'],
  ['cos/src/a.ts', '@millrace/sqs'],
  ['cos/src/a.ts', '@millrace/uri'],
  ['cos/src/a.ts', 'millrace/core'],
  ['sqs/src/a.ts', '@millrace/core/dist/index.js'],
  ['nsdb/src/a.ts', '../../core/src/records/varint.js'],
  ['query/src/a.ts', '../../cos/dist/index.js'],
  ['query/src/a.ts', '../../../tools/servers/index.js'],
  ['core/src/client/a.ts', '../kafka/index.js'],
  ['core/src/client/producer/a.ts', '../../memq/index.js'],
  ['core/src/pipeline/a.ts', '../memory/memory-transport.js'],
  ['core/src/pipeline/a.ts', '../index.js'],
  ['core/src/pipeline/a.ts', '@millrace/core'],
  ['core/src/records/a.ts', '../kafka/retry.js'],
  ['core/src/kafka/a.ts', 'kafkajs/src/network/connection.js'],
])('%s may not import %s in any form', async (file, from) => {
  expect(await problems(file, importing(from))).toEqual([1, 2, 3, 4, 5]);
});

test.each([
  ['core/src/a.ts', '@millrace/uri'],
  ['cos/src/a.ts', '@millrace/core'],
  ['sqs/src/read/a.ts', '@millrace/core/errors'],
  ['sqs/src/read/a.ts', '../memory/a.js'],
  ['core/src/client/a.ts', '../transport/transport.js'],
  ['core/src/routing/a.ts', '../kafka/index.js'],
  ['core/src/kafka/kafkajs-internals.ts', 'kafkajs/src/network/connection.js'],
])('%s may import %s', async (file, from) => {
  expect(await problems(file, importing(from))).toEqual([]);
});

test('an import that cannot be checked is refused', async () => {
  const lines = ["const name = 'sqs';", 'await import(`@millrace/${name}`);'];
  expect(await problems('cos/src/a.ts', lines)).toEqual([2]);
});
