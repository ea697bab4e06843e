import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkDocs } from '../docs/check.js';

function check(name, lines, modules = []) {
  const directory = mkdtempSync(join(tmpdir(), 'millrace-docs-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, name), lines.join('\n'));
  const { problems } = checkDocs([join(directory, name)], modules);
  return problems.map(({ line, message }) => `${line}: ${message}`);
}

test('compiles each block of a page alone, and follows its links', { timeout: 120_000 }, () => {
  const problems = check('page.md', [
    '# The `run` method',
    '[here](#the-run-method), [out](https://example.com/a.md),',
    '[gone](gone.md) and [no heading](page.md#other)',
    '```ts',
    'const shared = await Promise.resolve(1);',
    '```',
    '- In a list:',
    '  ```ts',
    "  import { join } from 'node:path';",
    '  join(shared);',
    '  ```',
    '```sh',
    'not typescript [at all](gone.md)',
    '```',
  ]);
  expect(problems).toEqual([
    '3: No such file: gone.md',
    '3: No such heading: page.md#other',
    "10: Cannot find name 'shared'.",
  ]);
});

test('an @example may use exported names, or declare its own', { timeout: 120_000 }, () => {
  const source = [
    '/** @example fileURLToPath({ resolve: 1 }.resolve); */',
    '/**',
    ' * @example',
    ' * ```ts',
    " * const { format } = { format: pathToFileURL('a') };",
    " * const resolve: Url = parse('a');",
    ' * missing(format, resolve);',
    ' * ```',
    ' * @returns Not code.',
    ' */',
  ];
  expect(check('source.ts', source, ['node:url'])).toEqual([
    "1: Argument of type 'number' is not assignable to parameter of type 'string | URL'.",
    "7: Cannot find name 'missing'.",
  ]);
});
