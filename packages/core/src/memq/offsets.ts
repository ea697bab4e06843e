// A record's offset is its notification's offset times OFFSETS_PER_OBJECT, plus its index in the
// object. A commit stores the notification's offset, as MemQ's Java consumer does, and keeps the
// exact position at the front of its metadata, with a hint for whoever works out the group's lag:
//   memq1:<offset>:<mean records in an object>:<the caller's metadata>

import type { TopicPartition } from '../records/message.js';
import type { Commit } from '../transport/transport.js';

export const OFFSETS_PER_OBJECT = 10_000_000;

/** Past this, offsets would not be exact numbers. */
export const MAX_NOTIFICATION_OFFSET = Math.floor(Number.MAX_SAFE_INTEGER / OFFSETS_PER_OBJECT) - 1;

const POSITION_TAG = /^memq1:(\d+):(\d{1,7}):/;

export function firstOffsetOf(notificationOffset: number): number {
  return notificationOffset * OFFSETS_PER_OBJECT;
}

export function notificationOffsetOf(offset: number): number {
  return (offset - (offset % OFFSETS_PER_OBJECT)) / OFFSETS_PER_OBJECT;
}

export function toNotificationCommit(
  commit: Commit,
  notificationTopic: string,
  meanRecords: number,
): Commit {
  const { offset, metadata = '' } = commit;
  return {
    ...commit,
    topic: notificationTopic,
    offset: notificationOffsetOf(offset),
    metadata: `memq1:${offset}:${meanRecords}:${metadata}`,
  };
}

/** Zero where the commit does not say. */
export function meanRecordsOf(stored: Commit): number {
  return Number(POSITION_TAG.exec(stored.metadata ?? '')?.[2] ?? 0);
}

export function fromNotificationCommit(stored: Commit, { topic }: TopicPartition): Commit {
  const [tag = '', position] = POSITION_TAG.exec(stored.metadata ?? '') ?? [];
  const offset = Number(position);
  if (notificationOffsetOf(offset) === stored.offset) {
    return { ...stored, topic, offset, metadata: stored.metadata?.slice(tag.length) };
  }
  // Another client committed it, or a tool moved it: start at the top of the object.
  return { ...stored, topic, offset: firstOffsetOf(stored.offset), metadata: undefined };
}
