import { MillraceError } from '@millrace/core';
import { isPlainFolder, type SegmentRange } from './layout.js';

export const MANIFEST_VERSION = 1;

/** Of Kafka's timestamps, in milliseconds. Both are null where there are no records. */
export interface TimeSpan {
  readonly minTimestamp: number | null;
  readonly maxTimestamp: number | null;
}

export interface ManifestObject extends TimeSpan {
  /** The key, without the prefix. */
  readonly path: string;
  readonly records: number;
  readonly bytes: number;
}

/** What a segment held when it was first written. A replay thinned by compaction may hold less. */
export interface Manifest extends SegmentRange, TimeSpan {
  readonly version: number;
  /** In its objects. */
  readonly records: number;
  /** In `_rejected/`, or in the dead letter that the pipeline named. */
  readonly rejected: number;
  /** Of keys, values and headers, before encoding. */
  readonly recordBytes: number;
  readonly objects: readonly ManifestObject[];
}

export function parseManifest(key: string, body: Buffer): Manifest {
  let manifest: Partial<Manifest> | null = null;
  try {
    manifest = JSON.parse(body.toString()) as Partial<Manifest> | null;
  } catch {
    // Reported below, with every other way to be malformed.
  }
  if (typeof manifest?.version === 'number' && manifest.version > MANIFEST_VERSION) {
    throw new MillraceError(
      'ARCHIVE_TOO_NEW',
      `${key} is in format ${manifest.version}. Upgrade @millrace/cos to read it.`,
    );
  }
  const { records, rejected, recordBytes, startOffset, endOffset, objects } = manifest ?? {};
  const isValid =
    [records, rejected, recordBytes, startOffset, endOffset].every(Number.isSafeInteger) &&
    Array.isArray(objects) &&
    objects.every(hasPlainPath);
  if (isValid) return manifest as Manifest;
  throw new MillraceError(
    'ARCHIVE_CORRUPT',
    `${key} is not a manifest. Put back a good copy, or delete it and archive its range again.`,
  );
}

/** Such a segment has no object to show that it was finished, and so it gets a marker. */
export function hasOnlyRejects({ objects, rejected }: Manifest): boolean {
  return objects.length === 0 && rejected > 0;
}

function hasPlainPath(object: Partial<ManifestObject> | null): boolean {
  return typeof object?.path === 'string' && isPlainFolder(object.path);
}
