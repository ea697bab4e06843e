import { loadCodec, messageOf, MillraceError } from '@millrace/core';
import { forEachConcurrently, Pacer } from '../concurrency.js';
import { COMPRESSIONS } from '../encoders/compressed.js';
import { ENVELOPE_EXTENSION } from '../encoders/envelope.js';
import { CONCURRENT_REQUESTS, type Archive } from './archive.js';
import { EnvelopeLines, type EnvelopeObject } from './envelope-lines.js';
import { hasOnlyRejects, type Manifest } from './manifest.js';

const MAX_OBJECT_BYTES = 2 ** 31 - 1;

export interface LoadedSegment {
  lines: EnvelopeLines;
  /** False if an object is missing. `lines` then has the records of the others. */
  isComplete: boolean;
  /** Rejected records that are not in `_rejected/`: they went to a dead letter, or were cleared. */
  rejectedElsewhere: number;
}

/** Downloads a segment's objects and its rejects, which are envelopes too. */
export async function loadSegment(
  archive: Archive,
  manifest: Manifest,
  signal: AbortSignal | undefined,
): Promise<LoadedSegment> {
  const { store, layout } = archive;
  const objects: EnvelopeObject[] = [];
  await forEachConcurrently(manifest.objects, CONCURRENT_REQUESTS, async ({ path }) => {
    const key = layout.prefix + path;
    const codec = codecOf(key);
    const body = await store.get(key, { signal });
    if (body) objects.push({ key, body: codec ? await decompress(codec, key, body) : body });
  });
  const isComplete = hasOnlyRejects(manifest)
    ? await archive.isComplete(manifest, signal)
    : objects.length === manifest.objects.length;

  const key = layout.prefix + layout.rejectedPath(manifest);
  const body = manifest.rejected > 0 ? await store.get(key, { signal }) : undefined;
  if (body) objects.push({ key, body });
  const lines = await EnvelopeLines.index(objects, new Pacer(signal));
  return { lines, isComplete, rejectedElsewhere: body ? 0 : manifest.rejected };
}

function codecOf(key: string): 'gzip' | 'zstd' | undefined {
  if (key.endsWith(ENVELOPE_EXTENSION)) return undefined;
  for (const codec of ['gzip', 'zstd'] as const) {
    if (key.endsWith(ENVELOPE_EXTENSION + COMPRESSIONS[codec].extension)) return codec;
  }
  throw new MillraceError(
    'ARCHIVE_NOT_ENVELOPE',
    `${key} holds no keys, offsets or timestamps, so it cannot be read back as records. ` +
      'Archive with envelope(), plain or compressed.',
  );
}

async function decompress(name: 'gzip' | 'zstd', key: string, body: Buffer): Promise<Buffer> {
  const codec = await loadCodec(name);
  return codec.decompress(body, MAX_OBJECT_BYTES).catch((cause: unknown) => {
    const message = `${key} cannot be read. ${messageOf(cause)} Put back a good copy.`;
    throw new MillraceError('ARCHIVE_CORRUPT', message, { cause });
  });
}
