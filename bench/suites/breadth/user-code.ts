// What a user writes, the obvious way. Both sides run the very same functions.
import type { NestedEvent, ShopEvent } from '../../fixtures/events.js';

const parse = (value: Buffer | null): unknown => JSON.parse(String(value));

export function countryOf(value: Buffer | null): string {
  return (parse(value) as NestedEvent).user.country;
}

export function csvRow(value: Buffer | null): string {
  const { id, timestamp, country, amount } = parse(value) as ShopEvent;
  return `${id},${timestamp},${country},${amount}\n`;
}

export function withoutUser(value: Buffer | null): string {
  const event = parse(value) as Partial<ShopEvent>;
  event.user = undefined;
  return JSON.stringify(event);
}
