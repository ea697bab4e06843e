import type { SourcePartition } from '@millrace/core';
import { Piece } from './line-buffer.js';
import { escapeName, SOURCE_TAG } from './names.js';

export const IDENTITIES = ['record', 'partition', 'tags'] as const;
export type Identity = (typeof IDENTITIES)[number];

const NANOSECONDS_PER_MS = 1_000_000;
/** A prime, so that records in runs of round length do not fall on the same nanosecond. */
const PRIME_SLOTS = 999_983;
const NO_TAG = new Piece('');

/**
 * InfluxDB merges points with equal tags and time. So a record's place in Kafka goes into its point,
 * the same on every replay: the offset's last six digits as nanoseconds within the millisecond, and
 * the rest as the tag `kafka_source=<topic>:<start of topic id>:<partition>:<offset / 1,000,000>`.
 * This is stored data: a change to it would double the points that are replayed across an upgrade.
 */
export class PointIdentity {
  private readonly source: string;
  private million = -1;
  private tags: Piece[] = [];

  constructor(
    private readonly identity: Identity,
    { topic, topicId, partition }: SourcePartition,
  ) {
    this.source = escapeName('topic', `${topic}:${topicId.slice(0, 6)}:${partition}`);
  }

  nanoseconds(offset: number): number {
    if (this.identity === 'tags') return 0;
    const slots = this.identity === 'record' ? NANOSECONDS_PER_MS : PRIME_SLOTS;
    return offset - Math.floor(offset / slots) * slots;
  }

  /** With its comma. `ordinal` tells apart the bits that one record puts in one metric. */
  tagOf(offset: number, ordinal: number): Piece {
    if (this.identity === 'tags') return NO_TAG;
    const million = this.identity === 'record' ? Math.floor(offset / NANOSECONDS_PER_MS) : 0;
    if (million !== this.million) {
      this.million = million;
      this.tags = [];
    }
    return (this.tags[ordinal] ??= new Piece(
      `,${SOURCE_TAG}=${this.source}:${million}${ordinal > 0 ? `:${ordinal}` : ''}`,
    ));
  }
}
