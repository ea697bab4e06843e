// base64(value),base64(value),...

import { fromBase64 } from './base64.js';
import { fillBytesOf, type BodyFormat, type SizeOptions } from './body-format.js';
import { decodeItems, fillBins, type BinLayout } from './fill.js';
import { checkItemCount, MAX_DECODED_ITEMS } from './limits.js';

// SQS refuses an empty body, so a bin of nothing but empty values has one comma for each.
const ONLY_COMMAS = /^,+$/;

/** Splits a `binBase64` or `binAes` body into its items, still encoded. Empty ones are kept. */
export function unBin(body: string): string[] {
  const items = (ONLY_COMMAS.test(body) ? body.slice(1) : body).split(',', MAX_DECODED_ITEMS + 1);
  checkItemCount(items.length);
  return items;
}

export function commaSeparated(item: (value: Buffer) => string): BinLayout<string> {
  return {
    item,
    size: (text, position) => text.length + (position > 1 || text === '' ? 1 : 0),
    join: (items) => items.join(',') + (items.every((text) => text === '') ? ',' : ''),
  };
}

/**
 * KafkaToSQS's `binBase64`: values in Base64, joined by commas.
 * @example
 * await binBase64().decode('b25l,dHdv'); // the bytes of 'one' and 'two'
 */
export function binBase64(options: SizeOptions = {}): BodyFormat {
  const layout = commaSeparated((value) => value.toString('base64'));
  return {
    name: 'binBase64',
    fillBytes: fillBytesOf(options),
    encode: (batch, roomBytes) => fillBins(batch, roomBytes, layout),
    decode: async (body) => decodeItems(unBin(body), fromBase64),
  };
}
