import { MillraceError } from '../../errors.js';
import type { TopicPartition } from '../../records/message.js';
import type { Position, ReadFailure } from '../../transport/transport.js';
import { nameOf } from '../protocol/topic-lists.js';

export function failureOf(
  source: TopicPartition,
  error: unknown,
  resumeOffset?: number,
): ReadFailure {
  const failure = { topic: source.topic, partition: source.partition, error: error as Error };
  return resumeOffset === undefined ? failure : { ...failure, resumeOffset };
}

export function corruptBatch(at: Position, problem: string, cause?: unknown): MillraceError {
  return new MillraceError(
    'CORRUPT_BATCH',
    `The batch at offset ${at.offset} of ${nameOf(at)} ${problem}. ` +
      "Check the broker's log and disk, or seek past the batch.",
    { cause },
  );
}

export function oldFormat(at: Position, magic: number): MillraceError {
  return new MillraceError(
    'UNSUPPORTED_RECORD_FORMAT',
    `Offset ${at.offset} of ${nameOf(at)} is in message format v${magic}, from before Kafka 0.11. ` +
      'Copy those records to a new topic with another client, or seek past them.',
  );
}

export function batchTooLarge(at: Position, maxBytes: number): MillraceError {
  return new MillraceError(
    'BATCH_TOO_LARGE',
    `The batch at offset ${at.offset} of ${nameOf(at)} expands to more than ${maxBytes} bytes. ` +
      'Have its producer write smaller batches, and seek past this one.',
  );
}

export function recordsDeleted(at: Position, start: number): ReadFailure {
  const message =
    `Offsets ${at.offset} to ${start - 1} of ${nameOf(at)} were deleted before they were read. ` +
    `Lengthen the topic's retention, and go on from ${start} to accept the loss.`;
  return failureOf(at, new MillraceError('RECORDS_DELETED', message), start);
}

export function logTruncated(at: Position, end: number): ReadFailure {
  const message =
    `The log of ${nameOf(at)} no longer leads up to offset ${at.offset}: it ends, or was ` +
    `rewritten, at ${end}. Look for an unclean leader election, and go on from ${end} to accept it.`;
  return failureOf(at, new MillraceError('LOG_TRUNCATED', message), end);
}

export function topicRecreated(at: Position, start: number): ReadFailure {
  const message =
    `Topic ${at.topic} was deleted and created again, so offset ${at.offset} of partition ` +
    `${at.partition} means nothing now. Go on from ${start} to read the new topic.`;
  return failureOf(at, new MillraceError('TOPIC_RECREATED', message), start);
}
