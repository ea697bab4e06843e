import { BACKSLASH, QUOTE, SPACE } from '../../json-bytes.js';

const [COMMA, COLON] = [0x2c, 0x3a];
/** With the bit that tells braces from brackets set. */
const [OPEN, CLOSE, BRACE_BIT] = [0x7b, 0x7d, 0x20];

/** Where a piece of JSON lies, perhaps with white space around it. */
export interface Span {
  start: number;
  end: number;
}

/** The elements of a valid JSON array; of an object, its keys and values in turn. */
export function itemsOf(buffer: Buffer, start: number, end: number): Span[] {
  const items: Span[] = [];
  let itemStart = start + 1;
  let isEmpty = true;
  for (let at = itemStart, depth = 0; at < end - 1; at++) {
    const byte = buffer[at] ?? 0;
    if (byte <= SPACE) continue;
    isEmpty = false;
    if (byte === QUOTE) {
      while (buffer[++at] !== QUOTE) if (buffer[at] === BACKSLASH) at++;
    } else if ((byte | BRACE_BIT) === OPEN) depth++;
    else if ((byte | BRACE_BIT) === CLOSE) depth--;
    else if (depth === 0 && (byte === COMMA || byte === COLON)) {
      items.push({ start: itemStart, end: at });
      itemStart = at + 1;
    }
  }
  if (!isEmpty) items.push({ start: itemStart, end: end - 1 });
  return items;
}

/** The values of a valid JSON object by key. As in `JSON.parse`, the last of a repeated key wins. */
export function membersOf(buffer: Buffer, start: number, end: number): Map<string, Span> {
  const members = new Map<string, Span>();
  const items = itemsOf(buffer, start, end);
  for (let i = 0; i < items.length; i += 2) {
    const [key, value] = [items[i], items[i + 1]] as [Span, Span];
    members.set(JSON.parse(buffer.toString('utf8', key.start, key.end)) as string, value);
  }
  return members;
}
