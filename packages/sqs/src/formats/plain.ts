import { isUtf8 } from 'node:buffer';
import type { RecordBatch } from '@millrace/core';
import { fromBase64 } from './base64.js';
import type { Body, BodyFormat } from './body-format.js';
import { decodeItems } from './fill.js';
import { Pacer } from './pacer.js';

const MARK = 'millrace:base64:';

// Text decoded from UTF-8 has no lone surrogate, so these are all that SQS could refuse.
const REFUSED = /[^\t\n\r -\uFFFD]/;

/**
 * One value a message, as it is. A value that SQS would refuse (empty, binary, or with control
 * characters) is sent as `millrace:base64:` and its Base64.
 */
export function plain(): BodyFormat {
  return {
    name: 'plain',
    async encode(batch) {
      const bodies: Body[] = [];
      const pacer = new Pacer();
      for (let i = 0; i < batch.length; i++) {
        const body = bodyAt(batch, i);
        bodies.push(body);
        if (pacer.isDue(body.bytes)) await pacer.rest();
      }
      return bodies;
    },
    decode: (body) => decodeItems([body], valueOf),
  };
}

function bodyAt(batch: RecordBatch, index: number): Body {
  const from = batch.valueStarts[index] ?? 0;
  const bytes = batch.valueLengths[index] ?? 0;
  const text = batch.buffer.toString('utf8', from, from + bytes);
  // Bad UTF-8 decodes to U+FFFD, so only text with one needs its bytes checked.
  const isText = !text.includes('\uFFFD') || isUtf8(batch.buffer.subarray(from, from + bytes));
  if (isText && bytes > 0 && !REFUSED.test(text) && !text.startsWith(MARK)) {
    return { text, bytes, start: index, end: index + 1 };
  }
  const marked = MARK + batch.buffer.toString('base64', from, from + bytes);
  return { text: marked, bytes: marked.length, start: index, end: index + 1, encoding: 'base64' };
}

function valueOf(body: string): Buffer {
  return body.startsWith(MARK) ? fromBase64(body.slice(MARK.length)) : Buffer.from(body);
}
