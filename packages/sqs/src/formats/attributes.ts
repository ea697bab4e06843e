// MillraceSource is topic:partition:offsets. The offsets are runs, such as 7 or 7-9,12,15-20, or
// first~last, which leaves open which of the offsets between them are held.

import { damagedBody } from './body-format.js';

export const ATTRIBUTE = {
  format: 'MillraceFormat',
  source: 'MillraceSource',
  encoding: 'MillraceEncoding',
  keyId: 'MillraceKeyId',
  payloadSize: 'ExtendedPayloadSize',
  legacyPayloadSize: 'SQSLargePayloadSize',
} as const;

const SOURCE = /^(.+):(\d+):([\d,~-]+)$/;
const RUN = /^(\d+)(?:[-~](\d+))?$/;

/** Where a message's records came from. */
export interface MessageSource {
  topic: string;
  partition: number;
  firstOffset: number;
  lastOffset: number;
}

export function offsetRuns(offsets: Float64Array): string {
  const runs: string[] = [];
  for (let start = 0, i = 0; i < offsets.length; i++) {
    const offset = offsets[i] ?? 0;
    if (offsets[i + 1] === offset + 1) continue;
    runs.push(start === i ? String(offset) : `${offsets[start] ?? 0}-${offset}`);
    start = i + 1;
  }
  return runs.join(',');
}

/** Gives the offset of each of `count` records too, if the attribute lists them. */
export function parseSource(text: string, count: number): MessageSource & { offsets?: number[] } {
  const [, topic = '', partition, list = ''] = SOURCE.exec(text) ?? [];
  const runs = list.split(',').map((run) => {
    const [, first, last = first] = RUN.exec(run) ?? [];
    return { first: Number(first), last: Number(last) };
  });
  if (!runs.every(({ first, last }) => first <= last && Number.isSafeInteger(last))) {
    throw damagedBody(`its ${ATTRIBUTE.source} attribute is malformed`);
  }
  const source = {
    topic,
    partition: Number(partition),
    firstOffset: runs[0]?.first ?? 0,
    lastOffset: runs.at(-1)?.last ?? 0,
  };
  if (list.includes('~')) return source;

  const listed = runs.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  if (listed !== count) throw damagedBody(`it holds ${count} of the ${listed} records sent`);
  const offsets = runs.flatMap(({ first, last }) =>
    Array.from({ length: last - first + 1 }, (_, i) => first + i),
  );
  return { ...source, offsets };
}
