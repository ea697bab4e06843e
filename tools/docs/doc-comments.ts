import { readFileSync } from 'node:fs';
import type { Located } from './markdown.js';

/** The code of each `@example` in a source file's doc comments. */
export function readExamples(file: string): Located[] {
  const source = readFileSync(file, 'utf8');
  const examples = source.matchAll(/^\s*(?:\/\*)?\* @example\b(?<body>.*?)(?=^\s*\* @\w|\*\/)/gms);
  return [...examples].map(({ 0: whole, index, groups }) => {
    const body = groups?.body ?? '';
    return {
      line: source.slice(0, index + whole.length - body.length).split('\n').length,
      // Comment stars and code fences go, but their lines stay, so that line numbers hold.
      text: body.replace(/^[ \t]*\* ?/gm, '').replace(/^[ \t]*```\w*/gm, ''),
    };
  });
}
