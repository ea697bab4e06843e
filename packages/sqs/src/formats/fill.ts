import type { RecordBatch } from '@millrace/core';
import type { Body } from './body-format.js';
import { MAX_FILLED_BYTES } from './limits.js';
import { Pacer } from './pacer.js';

const EMPTY = Buffer.alloc(0);

/** How a format that carries only values lays them out. */
export interface BinLayout<Item> {
  item(value: Buffer): Item | Promise<Item>;
  /** What an item adds to a bin as its `position`th, counted from 1. */
  size(item: Item, position: number): number;
  join(items: Item[]): string;
}

/** Puts as many values in each body as fit `capacity`, in the unit of `layout.size`. */
export async function fillBins<Item>(
  batch: RecordBatch,
  capacity: number,
  layout: BinLayout<Item>,
): Promise<Body[]> {
  const bodies: Body[] = [];
  const pacer = new Pacer();
  let items: Item[] = [];
  let size = 0;
  let valueBytes = 0;
  const closeBin = (end: number): void => {
    if (items.length === 0) return;
    const text = layout.join(items);
    bodies.push({ text, bytes: text.length, start: end - items.length, end });
    items = [];
    size = valueBytes = 0;
  };

  for (let i = 0; i < batch.length; i++) {
    const value = batch.valueAt(i) ?? EMPTY;
    const made = layout.item(value);
    const item = made instanceof Promise ? await made : made;
    const fits = size + layout.size(item, items.length + 1) <= capacity;
    if (!fits || valueBytes + value.length > MAX_FILLED_BYTES) closeBin(i);
    size += layout.size(item, items.push(item));
    valueBytes += value.length;
    if (pacer.isDue(value.length)) await pacer.rest();
  }
  closeBin(batch.length);
  return bodies;
}

/** Maps a body's items to values, without holding up the event loop. */
export async function decodeItems<Item>(
  items: readonly Item[],
  decode: (item: Item) => Buffer | Promise<Buffer>,
): Promise<Buffer[]> {
  const values: Buffer[] = [];
  const pacer = new Pacer();
  for (const item of items) {
    const value = await decode(item);
    values.push(value);
    if (pacer.isDue(value.length)) await pacer.rest();
  }
  return values;
}
