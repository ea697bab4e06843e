import {
  integerOption,
  MillraceError,
  type Compression,
  type ConnectionOptions,
} from '@millrace/core';
import type { ArchiveLocation } from '../archive/archive.js';
import type { OffsetRange } from '../archive/verify.js';

/** A time, or an offset in the archived topic: one for all partitions, or one for each. */
export type RestoreBound =
  { timestamp: number | Date } | { offset: number | Readonly<Record<number, number>> };

export interface RestoreTarget extends ConnectionOptions {
  /** It must exist, with at least the archived topic's partitions. */
  topic: string;
  compression?: Compression;
  /** Keep it within the topic's `max.message.bytes`. Default 512 KiB. */
  maxBatchBytes?: number;
}

export interface RestoreOptions extends ArchiveLocation {
  /** The plain name of the archived topic. */
  topic: string;
  /** Needed only where the archive has several topics of that name. */
  topicId?: string;
  to: RestoreTarget;
  /** Inclusive. By default, the start of the archive. */
  from?: RestoreBound;
  /** Exclusive. By default, its end. */
  until?: RestoreBound;
  /** By default, all. */
  partitions?: readonly number[];
  /** Goes on past gaps and missing objects, and lists them in `missing`. By default they stop it. */
  skipMissing?: boolean;
  /** Goes on where the target already has the first record to restore. By default that stops it. */
  allowRepeats?: boolean;
  /** Called after each commit. */
  onProgress?: (progress: RestoreProgress) => void;
  signal?: AbortSignal;
}

/** Counts what this call has committed. What an earlier call restored is not counted again. */
export interface RestoreProgress {
  records: number;
  bytes: number;
  partitionsDone: number;
  partitionCount: number;
  /** The partition that was last committed, with how far into the archive, and where that ends. */
  position?: { partition: number; offset: number; endOffset: number };
  /** Ranges that the archive lacks in part or in full. */
  missing: (OffsetRange & { partition: number })[];
  /** Records that are left out, as they were rejected and are not in `_rejected/`. */
  rejectedElsewhere: number;
}

/** The records of a partition that are wanted. */
export interface Selection {
  /** Undefined to start wherever the archive does. */
  fromOffset: number | undefined;
  untilOffset: number;
  fromTimestamp: number;
  untilTimestamp: number;
}

export function selectionOf({ from, until }: RestoreOptions, partition: number): Selection {
  const first = readBound('from', from, partition);
  const last = readBound('until', until, partition);
  return {
    fromOffset: first.offset,
    untilOffset: last.offset ?? Infinity,
    fromTimestamp: first.timestamp ?? -Infinity,
    untilTimestamp: last.timestamp ?? Infinity,
  };
}

function readBound(
  name: string,
  bound: RestoreBound | undefined,
  partition: number,
): { offset?: number; timestamp?: number } {
  if (bound === undefined) return {};
  const { offset, timestamp } = bound as Partial<{
    offset: number | Record<number, number>;
    timestamp: number | Date;
  }>;
  if (timestamp !== undefined && offset === undefined) {
    return { timestamp: integerOption(`${name}.timestamp`, timestamp.valueOf(), 0) };
  }
  if (offset !== undefined && timestamp === undefined) {
    const own = typeof offset === 'object' ? offset[partition] : offset;
    return own === undefined ? {} : { offset: integerOption(`${name}.offset`, own, 0) };
  }
  throw new MillraceError('INVALID_OPTION', `${name} must be { timestamp } or { offset }.`);
}
