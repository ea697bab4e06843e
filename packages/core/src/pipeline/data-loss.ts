import { MillraceError } from '../errors.js';
import type { TopicPartition } from '../records/message.js';

const LOSS_CODES = ['RECORDS_DELETED', 'LOG_TRUNCATED', 'TOPIC_RECREATED'] as const;

export type LossCode = (typeof LOSS_CODES)[number];

export function lossCodeOf(error: Error): LossCode | undefined {
  return LOSS_CODES.find((code) => code === (error as { code?: unknown }).code);
}

export function dataLoss(
  code: LossCode,
  { topic, partition }: TopicPartition,
  what: string,
  cause?: unknown,
): MillraceError {
  return new MillraceError(
    code,
    `In ${topic} partition ${partition}, ${what}. What is stored is untouched. To accept this and ` +
      "go on from where the log now stands, set onDataLoss: 'continue'.",
    { cause },
  );
}
