import type { Scanner } from './scanner.js';
import type { Path } from './statement.js';

/** Reading one of these as a field would hide that the field is missing. */
const RESERVED = /^(SELECT|FROM|AS|WHERE|AND|OR|IGNORE|WITH(TIMESTAMP|TAG|TYPE)|TIMESTAMPUNIT)$/;

export function parseName(scanner: Scanner, what: string, options?: { dots: boolean }): string {
  const word = scanner.peekWord() ?? '';
  if (RESERVED.test(word)) {
    scanner.fail(`Expected ${what}, but found ${word}. If that is its name, put it in backticks.`);
  }
  return scanner.name(what, options);
}

export function parsePath(scanner: Scanner): Path {
  const path = [parseName(scanner, 'a field')];
  while (scanner.accept('.')) path.push(scanner.name('a field'));
  return path;
}
