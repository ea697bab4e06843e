import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { findErrorCodes } from '../docs/error-codes.js';
import { packageDirectories, repositoryRoot, rootEntries } from '../release/manifests.js';

const filesIn = (directory, extension) =>
  readdirSync(directory, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => join(directory, name));

/** Those in the first cell of a table's row. */
const listed = filesIn(join(repositoryRoot, 'docs/errors'), '.md')
  .flatMap((file) => readFileSync(file, 'utf8').match(/^\|[^|]*/gm) ?? [])
  .flatMap((cell) => cell.match(/(?<=`)[A-Z][A-Z0-9_]+(?=`)/g) ?? []);

let found;

beforeAll(() => {
  found = findErrorCodes(
    packageDirectories.flatMap((directory) => filesIn(join(directory, 'src'), '.ts')),
    Object.fromEntries(rootEntries().map(({ path, source }) => [`@millrace/${path}`, [source]])),
  );
}, 180_000);

test('every code can be traced to a string', () => {
  expect(found.untraced).toEqual([]);
});

test('every code that is thrown has a row in docs/errors', () => {
  expect([...found.codes].filter(([code]) => !listed.includes(code))).toEqual([]);
});

test('every code in docs/errors is thrown', () => {
  expect(listed.filter((code) => !found.codes.has(code))).toEqual([]);
});

test('codes are followed through helpers, subclasses and tables, and comparisons do not count', () => {
  const directory = mkdtempSync(join(tmpdir(), 'millrace-codes-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const file = join(directory, 'a.ts');
  writeFileSync(
    file,
    `class MillraceError { constructor(readonly code: string) {} }
    class Plain extends MillraceError {}
    class Own extends MillraceError { constructor(why: string, name: string) { super(name); } }
    const fail = (why: string, name = 'DEFAULT') => new MillraceError(name);
    const TABLE = { KEY: ['IN_TABLE', 'REMEDY'] };
    function use(error: MillraceError, key: string) {
      const [first] = TABLE[key];
      fail('WHY'), fail('WHY', first), new Plain('PLAIN');
      new Own('WHY', error.code === 'COMPARED' ? error.code : 'OWN');
      new MillraceError(key.toUpperCase());
    }`,
  );
  const { codes, untraced } = findErrorCodes([file]);
  expect([...codes.keys()].sort()).toEqual(['DEFAULT', 'IN_TABLE', 'OWN', 'PLAIN']);
  expect(untraced).toEqual([`${file}:10`]);
});
