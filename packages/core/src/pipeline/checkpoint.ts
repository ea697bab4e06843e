// A commit's metadata, version 1:
//   millrace:1:[offset,"topic id",firstPartitionCount,storedUntil,[[endOffset,cutAt,bytes,leaderEpoch],...]]

import { MillraceError } from '../errors.js';
import type { Commit } from '../transport/transport.js';

const TAG = 'millrace:';
const VERSION_TAG = `${TAG}1:`;

/** Keeps the metadata well under Kafka's 4,096 bytes. Further cuts wait for their turn. */
export const MAX_INTENTS = 16;

/** A cut that is committed. It starts where the one before it ends. */
export interface Intent {
  readonly endOffset: number;
  readonly cutAt: number;
  readonly bytes: number;
  /** Of its last record, or -1. */
  readonly leaderEpoch: number;
}

export interface Checkpoint {
  /** All before it is durable. */
  readonly offset: number;
  readonly topicId: string;
  /** How many partitions the topic had when the group began to read this one. */
  readonly firstPartitionCount: number;
  /** Below it, the sink already holds segments, and every cut must respect their boundaries. */
  readonly storedUntil: number;
  readonly intents: readonly Intent[];
}

export function encodeCheckpoint(checkpoint: Checkpoint): string {
  const { offset, topicId, firstPartitionCount, storedUntil, intents } = checkpoint;
  const rows = intents.map((cut) => [cut.endOffset, cut.cutAt, cut.bytes, cut.leaderEpoch]);
  return VERSION_TAG + JSON.stringify([offset, topicId, firstPartitionCount, storedUntil, rows]);
}

/** Undefined for another client's commit, and for ours once a tool has moved its offset. */
export function decodeCheckpoint(commit: Commit): Checkpoint | undefined {
  const { metadata = '' } = commit;
  if (!metadata.startsWith(TAG)) return undefined;
  const checkpoint = metadata.startsWith(VERSION_TAG) && parse(metadata.slice(VERSION_TAG.length));
  if (checkpoint) return checkpoint.offset === commit.offset ? checkpoint : undefined;
  throw new MillraceError(
    'UNREADABLE_COMMIT',
    `The group's commit for ${commit.topic} partition ${commit.partition} is damaged, or comes ` +
      `from a newer Millrace. Upgrade, or reset the group's offset to ${commit.offset}.`,
  );
}

function parse(text: string): Checkpoint | undefined {
  let fields: unknown;
  try {
    fields = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!Array.isArray(fields)) return undefined;
  const [offset, topicId, firstPartitionCount, storedUntil, rows] = fields as unknown[];
  if (!isInteger(offset) || typeof topicId !== 'string') return undefined;
  if (!isInteger(firstPartitionCount) || !isInteger(storedUntil)) return undefined;
  if (!Array.isArray(rows) || rows.length > MAX_INTENTS) return undefined;
  const intents: Intent[] = [];
  for (const row of rows) {
    const [endOffset, cutAt, bytes, leaderEpoch] = Array.isArray(row) ? (row as unknown[]) : [];
    if (!isInteger(endOffset) || endOffset <= (intents.at(-1)?.endOffset ?? offset))
      return undefined;
    if (!isInteger(cutAt) || !isInteger(bytes) || !isInteger(leaderEpoch)) return undefined;
    intents.push({ endOffset, cutAt, bytes, leaderEpoch });
  }
  return { offset, topicId, firstPartitionCount, storedUntil, intents };
}

function isInteger(value: unknown): value is number {
  return Number.isSafeInteger(value);
}
