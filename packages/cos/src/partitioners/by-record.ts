import { integerOption, type Partitioner } from '@millrace/core';
import { asStock } from '../stock.js';
import { hiveFolder } from './hive.js';
import { Memo } from './memo.js';
import { TimeFolders, type TimeOptions } from './time-folders.js';

export interface OffsetOptions {
  /** How many offsets a folder holds. Default 1,000. No object is larger than its folder. */
  span?: number;
}

/**
 * Sorts records into the folders `offset=0`, `offset=1000` and so on.
 * @example
 * byOffset({ span: 1_000_000 });
 */
export function byOffset({ span = 1000 }: OffsetOptions = {}): Partitioner {
  integerOption('span', span);
  const folders = new Memo((step: number) => `offset=${step * span}`);
  return asStock<Partitioner>({
    folder: (batch, index) => folders.get(Math.floor(batch.offsetAt(index) / span)),
  });
}

/**
 * Sorts records by Kafka's timestamp, into folders such as `dt=2026-03-01`.
 * @example
 * byTimestamp({ granularity: 'hour', timeZone: 'America/New_York' });
 */
export function byTimestamp(options: TimeOptions = {}): Partitioner {
  const folders = new TimeFolders(options);
  return asStock<Partitioner>({
    folder(batch, index) {
      const timestamp = batch.timestampAt(index);
      // Kafka has -1 for a record with no timestamp.
      return folders.ofInstant(timestamp === -1 ? NaN : timestamp);
    },
  });
}

/** Sorts records into folders such as `topic=orders`. `name` replaces the word `topic`. */
export function byTopic({ name = 'topic' }: { name?: string } = {}): Partitioner {
  const folders = new Memo((topic: string) => hiveFolder(name, topic));
  return asStock<Partitioner>({ folder: (batch) => folders.get(batch.topic) });
}
