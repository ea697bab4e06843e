import { createHash } from 'node:crypto';
import type { SourcePartition } from '@millrace/core';

// SQS takes 128 characters: two labels, then at most 46 of partition, offsets and separators.
const LABEL = /^[\w.-]{1,40}$/;

export function digest(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex').slice(0, 32);
}

/** The text itself where SQS allows it and it cannot run into the next field; else its digest. */
function label(text: string): string {
  return LABEL.test(text) ? text : `#${digest(text)}`;
}

/** The group and deduplication ids of one partition's messages. */
export class FifoIds {
  readonly #group: string;
  readonly #deduplication: string;

  constructor(dedupPrefix: string, { topic, topicId, partition }: SourcePartition) {
    // With the partition in it, a group has one writer at a time.
    this.#group = `${label(topic)}:${partition}`;
    this.#deduplication = `${label(dedupPrefix)}:${label(topicId || topic)}:${partition}`;
  }

  /** Keys are hashed, as ids are never encrypted and take few characters. */
  group(key: Buffer | null): string {
    return key ? `${this.#group}:${digest(key)}` : this.#group;
  }

  // Both ends are in it: a bin that compaction has refilled reaches further than the one first
  // sent, and with the same id SQS would drop the records that it gained.
  deduplication(firstOffset: number, lastOffset: number): string {
    return `${this.#deduplication}:${firstOffset}-${lastOffset}`;
  }
}
