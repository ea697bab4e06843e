import type { IncomingMessage } from 'node:http';
import { messageOf, MillraceError } from '@millrace/core';

export function readBody(request: IncomingMessage, maxBytes: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const onData = (chunk: Buffer): void => {
      size += chunk.length;
      if (size <= maxBytes) return void chunks.push(chunk);
      // The rest is read and dropped, so that the client gets to see the reply.
      request.off('data', onData);
      const message = `The body is larger than the ${maxBytes} bytes that maxBodyBytes allows.`;
      reject(new MillraceError('BODY_TOO_LARGE', message));
    };
    request.on('data', onData).on('error', reject);
    request.on('end', () => {
      try {
        resolve(new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks)));
      } catch {
        reject(new MillraceError('INVALID_JSON', 'The body is not UTF-8. Save it as UTF-8.'));
      }
    });
  });
}

export function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new MillraceError('INVALID_JSON', `The body is not JSON: ${messageOf(cause)}`, { cause });
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const STRING_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g;

/** The text of each object in a body, as it was written, so that long numbers keep their digits. */
export function splitObjects(text: string): string[] {
  if (![parseBody(text)].flat().every(isObject)) {
    throw new MillraceError('INVALID_REQUEST', 'Import takes an object or a list of objects.');
  }
  const objects: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_BRACE)) {
    if (token === '{' && depth++ === 0) start = index;
    if (token === '}' && --depth === 0) objects.push(text.slice(start, index + 1));
  }
  return objects;
}
