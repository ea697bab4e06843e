import { randomUUID } from 'node:crypto';
import { exactNumber } from './numbers.js';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** As `JSON.parse`, but an integer past 2^53 is a bigint. */
export function parseExactJson(text: string): unknown {
  const rounded: unknown = JSON.parse(text);
  if (!/\d{16}/.test(text)) return rounded;
  // Node 20 shows a reviver no source text, so such integers travel as strings with a mark.
  const mark = randomUUID();
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    typeof exactNumber(token) === 'bigint' ? `"${mark}${token}"` : token,
  );
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === 'string' && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}
