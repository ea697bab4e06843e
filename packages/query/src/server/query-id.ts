// An id is "v1" and then base64url(deflate(JSON of [topic, query])). It holds the whole query, so
// any replica can serve it. It grants nothing: each use is authorized and filtered anew.

import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { MillraceError } from '@millrace/core';

const VERSION = 'v1';
/** Leaves room under the 8 KB that common proxies allow a request line. */
const MAX_ID_LENGTH = 6000;
const MAX_QUERY_BYTES = 256 * 1024;

export interface Asked {
  topic: string;
  query: unknown;
}

export function encodeId({ topic, query }: Asked): string {
  const json = Buffer.from(JSON.stringify([topic, query]));
  if (json.length <= MAX_QUERY_BYTES) {
    const id = VERSION + deflateRawSync(json).toString('base64url');
    if (id.length <= MAX_ID_LENGTH) return id;
  }
  throw new MillraceError(
    'QUERY_TOO_LARGE',
    `The query does not fit in a URL of ${MAX_ID_LENGTH} characters. Split its list of terms.`,
  );
}

export function decodeId(id: string): Asked {
  try {
    const bytes = Buffer.from(id.slice(VERSION.length), 'base64url');
    const json = inflateRawSync(bytes, { maxOutputLength: MAX_QUERY_BYTES }).toString();
    const [topic, query] = JSON.parse(json) as unknown[];
    if (id.startsWith(VERSION) && typeof topic === 'string') return { topic, query };
  } catch {
    // Whatever is wrong with it, the client is told the same.
  }
  throw new MillraceError('NOT_FOUND', 'No query has this id. Post the query to get its URL.');
}
