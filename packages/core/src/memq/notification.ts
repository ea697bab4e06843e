import { posix } from 'node:path';
import { MillraceError } from '../errors.js';
import { MAX_STRING_BYTES, type TopicMetadata } from './protocol.js';

/** What a broker posts for each object. Its path or bucket is one that the topic is known to use. */
export interface MemqNotification {
  topic: string;
  objectSize: number;
  /** How many messages, each a run of records, the object holds. */
  numBatchMessages?: number;
  /** From the `filesystem` handler. */
  path?: string;
  /** From the S3 handlers, with `key`. */
  bucket?: string;
  key?: string;
}

/** Whoever can write to the notification topic chooses these fields, so each is checked. */
export function parseNotification(
  text: string | null,
  topic: TopicMetadata,
  allowedLocations: readonly string[] = [],
): MemqNotification {
  const fields = parseObject(text ?? '');
  const { objectSize, path, bucket, key } = fields;
  if (fields.topic !== topic.name) throw invalid(`is not for the topic ${topic.name}`);
  if (!(Number.isSafeInteger(objectSize) && Number(objectSize) >= 0))
    throw invalid('has no valid objectSize');
  if (path === undefined && bucket === undefined) throw invalid('names no path and no bucket');

  const configured = (...names: string[]): string[] =>
    [
      ...names.flatMap((name) => topic.properties.get(name)?.split(',') ?? []),
      ...allowedLocations,
    ].map((place) => place.trim());
  const isInside = (directory: string): boolean =>
    posix.isAbsolute(directory) && String(path).startsWith(posix.join(directory, '/'));
  if (
    path !== undefined &&
    !(isPlainPath(path) && configured('storageDirs', 'rootDir').some(isInside))
  ) {
    throw untrusted(path);
  }
  if (bucket !== undefined || key !== undefined) {
    if (!configured('bucket').some((name) => name === bucket)) throw untrusted(bucket);
    if (!isPlainPath(key)) throw invalid('has no valid key');
  }
  return fields as unknown as MemqNotification;
}

export function objectName({ path, bucket = '', key = '' }: MemqNotification): string {
  return path ?? `s3://${bucket}/${key}`;
}

function parseObject(text: string): Record<string, unknown> {
  // Half the limit, as it is sent on to a broker and may grow when it is written again.
  if (Buffer.byteLength(text) > MAX_STRING_BYTES / 2) throw invalid('is too long');
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    throw invalid('is not JSON');
  }
}

function isPlainPath(path: unknown): boolean {
  return (
    typeof path === 'string' &&
    path !== '' &&
    !/[\p{Cc}\\]/u.test(path) &&
    !path.split('/').includes('..')
  );
}

function invalid(reason: string): MillraceError {
  return new MillraceError(
    'INVALID_NOTIFICATION',
    `its notification ${reason}. Check who writes to the notification topic.`,
  );
}

function untrusted(location: unknown): MillraceError {
  return new MillraceError(
    'UNTRUSTED_LOCATION',
    `its notification names ${JSON.stringify(location ?? null).slice(0, 300)}, which is outside the topic's storage. ` +
      'If the storage has moved, list the old place in allowedLocations.',
  );
}
