import { fieldLength, headersSize, toHeaderList } from '../../records/headers.js';
import type { RecordInput } from '../../records/batch-builder.js';

/** The bytes of a record's key, value and headers. Throws if one is neither text nor bytes. */
export function sizeOf({ key = null, value, headers }: RecordInput): number {
  const fields = Math.max(fieldLength(key), 0) + Math.max(fieldLength(value), 0);
  return fields + headersSize(toHeaderList(headers));
}
