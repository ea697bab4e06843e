import type { MillraceError } from '../errors.js';
import type { Commit } from '../transport/transport.js';
import { decodeCheckpoint, type Checkpoint, type Intent } from './checkpoint.js';
import { dataLoss } from './data-loss.js';
import type { SourcePartition, StoredRange } from './sink.js';

/** A range that must be cut exactly as it was before. */
export interface FixedRange {
  readonly startOffset: number;
  readonly endOffset: number;
  /** Absent where only the sink remembers the range. */
  readonly intent?: Intent;
}

/** Where a partition's new owner starts, and the cuts that it is bound to. */
export interface Plan {
  readonly offset: number;
  readonly leaderEpoch: number;
  /** Past `offset` only where the user has accepted that a fixed range lost its first records. */
  readonly readFrom: number;
  readonly firstPartitionCount: number;
  readonly storedUntil: number;
  /** In order, intents first. */
  readonly fixed: readonly FixedRange[];
  /** Whether the group's commit already says all this. */
  readonly committed: boolean;
}

export interface RecoveryInput {
  source: SourcePartition;
  partitionCount: number;
  commit: Commit | undefined;
  /** The topic's id when this run last owned the partition. Commits go with a deleted topic. */
  lastTopicId: string | undefined;
  /** Where to start if there is no commit. */
  initialOffset: number;
  logStart: number;
  /** Counting open transactions. */
  logEnd: number;
  /** `areKnown`: an earlier owner saw some ahead of the offset, so they must not be done without. */
  storedRanges: (areKnown: boolean) => Promise<readonly StoredRange[]>;
  /** Throws, unless the user has opted to go on. */
  onLoss: (error: MillraceError) => void;
}

export async function recover(input: RecoveryInput): Promise<Plan> {
  const { source, commit, logStart, logEnd, onLoss } = input;
  const checkpoint = commit && decodeCheckpoint(commit);
  const knownTopicId = checkpoint?.topicId ?? input.lastTopicId;
  if (knownTopicId && source.topicId && knownTopicId !== source.topicId) {
    onLoss(dataLoss('TOPIC_RECREATED', source, "the group's position is in an earlier topic"));
    return recover({
      ...input,
      commit: undefined,
      lastTopicId: undefined,
      initialOffset: logStart,
    });
  }

  let offset = commit?.offset ?? input.initialOffset;
  const isRewound = offset < (checkpoint?.storedUntil ?? 0);
  const needsRanges = !checkpoint || isRewound || offset < logStart;
  const stored = needsRanges ? withoutOverlaps(await input.storedRanges(isRewound)) : [];
  let storedUntil = checkpoint?.storedUntil ?? stored.at(-1)?.endOffset ?? 0;
  if (!checkpoint) offset = stored.find((range) => holds(range, offset))?.startOffset ?? offset;
  let fixed = fixedRanges(offset, checkpoint, stored, storedUntil);

  const reached = Math.max(offset, storedUntil, fixed.at(-1)?.endOffset ?? 0);
  if (reached > logEnd) {
    const what = `offset ${reached} had been reached, but the log now ends at ${logEnd}`;
    onLoss(dataLoss('LOG_TRUNCATED', source, what));
    offset = Math.min(offset, logEnd);
    storedUntil = Math.min(storedUntil, logEnd);
    fixed = fixed.filter((range) => range.endOffset <= logEnd);
  }
  offset = await passDeleted(offset, fixed, stored, input);

  const unmoved = offset === commit?.offset;
  return {
    offset,
    leaderEpoch: (unmoved && offset >= logStart ? commit.leaderEpoch : undefined) ?? -1,
    readFrom: Math.max(offset, logStart),
    firstPartitionCount: checkpoint?.firstPartitionCount ?? input.partitionCount,
    storedUntil,
    fixed: fixed.filter((range) => range.startOffset >= offset),
    committed: unmoved && checkpoint !== undefined && reached <= logEnd,
  };
}

function fixedRanges(
  offset: number,
  checkpoint: Checkpoint | undefined,
  stored: readonly StoredRange[],
  storedUntil: number,
): FixedRange[] {
  const fixed: FixedRange[] = [];
  let end = offset;
  for (const intent of checkpoint?.intents ?? []) {
    fixed.push({ startOffset: end, endOffset: intent.endOffset, intent });
    end = intent.endOffset;
  }
  for (const { startOffset, endOffset } of stored) {
    if (startOffset >= end && endOffset <= storedUntil) fixed.push({ startOffset, endOffset });
  }
  return fixed;
}

/** Moves past what Kafka has deleted: freely where the sink holds it whole, or else as a loss. */
async function passDeleted(
  from: number,
  fixed: readonly FixedRange[],
  stored: readonly StoredRange[],
  { source, logStart, onLoss }: RecoveryInput,
): Promise<number> {
  const storedByStart = new Map(stored.map((range) => [range.startOffset, range]));
  const lose = (start: number, end: number): void => {
    const what = `offsets ${start} to ${end - 1} were deleted from Kafka before they were stored`;
    onLoss(dataLoss('RECORDS_DELETED', source, what));
  };
  let offset = from;
  for (const { startOffset, endOffset } of fixed) {
    if (startOffset >= logStart) break;
    if (startOffset > offset) lose(offset, startOffset);
    const range = storedByStart.get(startOffset);
    if (range?.endOffset !== endOffset || !(await (range.isComplete?.() ?? true))) {
      lose(startOffset, Math.min(endOffset, logStart));
      // What is left of it keeps its name, so that nothing already written is doubled.
      if (endOffset > logStart) return startOffset;
    }
    offset = endOffset;
  }
  if (offset < logStart) lose(offset, logStart);
  return Math.max(offset, logStart);
}

/** Ranges overlap only after a rewind that could not list them, or an accepted truncation. */
function withoutOverlaps(ranges: readonly StoredRange[]): StoredRange[] {
  const kept: StoredRange[] = [];
  const sorted = ranges.toSorted(
    (a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset,
  );
  for (const range of sorted) {
    const follows = range.startOffset >= (kept.at(-1)?.endOffset ?? 0);
    if (follows && range.endOffset > range.startOffset) kept.push(range);
  }
  return kept;
}

function holds(range: StoredRange, offset: number): boolean {
  return range.startOffset <= offset && offset < range.endOffset;
}
