import { MillraceError } from '../errors.js';

const ESCAPED: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' };
const KEY_AND_SEPARATOR = /^((?:[^\s=:\\]|\\.)*)\s*[=:]?\s*/s;

/**
 * Reads the text of a Java `.properties` file. As in Java, the last of a repeated key wins. As in
 * Kafka, spaces after a value are dropped, unless they are escaped.
 * @example
 * parseProperties('# The source\ntopics = orders, \\\n  refunds'); // { topics: 'orders, refunds' }
 */
export function parseProperties(text: string): Record<string, string> {
  const entries = new Map<string, string>();
  const lines = text.split(/\r\n|\r|\n/);
  for (let i = 0; i < lines.length; i++) {
    const lineNumber = i + 1;
    let line = (lines[i] ?? '').trimStart();
    if (line === '' || line.startsWith('#') || line.startsWith('!')) continue;
    let entry = '';
    for (; endsInEscape(line); line = (lines[++i] ?? '').trimStart()) entry += line.slice(0, -1);
    entry += line;
    const [head = '', key = ''] = KEY_AND_SEPARATOR.exec(entry) ?? [];
    const value = trimUnescapedEnd(entry.slice(head.length));
    entries.set(unescape(key, lineNumber), unescape(value, lineNumber));
  }
  return Object.fromEntries(entries);
}

function endsInEscape(text: string): boolean {
  let count = 0;
  while (text[text.length - 1 - count] === '\\') count++;
  return count % 2 === 1;
}

function trimUnescapedEnd(value: string): string {
  const trimmed = value.trimEnd();
  return endsInEscape(trimmed) ? value.slice(0, trimmed.length + 1) : trimmed;
}

function unescape(text: string, lineNumber: number): string {
  return text.replace(/\\(u[\da-fA-F]{4}|.)/gs, (_, escape: string) => {
    if (escape.length > 1) return String.fromCharCode(parseInt(escape.slice(1), 16));
    if (escape !== 'u') return ESCAPED[escape] ?? escape;
    throw new MillraceError(
      'INVALID_PROPERTIES',
      `Line ${lineNumber} has \\u without four hex digits after it. Write a backslash as \\\\.`,
    );
  });
}
