import type { NestedEvent, ShopEvent } from '../../fixtures/events.js';
import { digest, type HistoryInput } from './input.js';

/** Answers a question by hand, with `JSON.parse`. */
export class Totals {
  private readonly groups = new Map<string, { count: number; sum: number }>();

  constructor(private readonly question: HistoryInput['question']) {}

  add(value: Buffer | null): void {
    const parsed: unknown = JSON.parse(String(value));
    if (this.question === 'nested') {
      const { user } = parsed as NestedEvent;
      if (user.device.mobile) this.count(user.country, user.id);
      return;
    }
    const event = parsed as ShopEvent;
    if (this.question === 'group') this.count(event.country, event.quantity);
    else if (event.type === 'purchase' && event.amount >= 100) this.count('all', 0);
  }

  digest(): string {
    return digest([...this.groups].map(([key, { count, sum }]) => [key, count, sum]));
  }

  private count(key: string, amount: number): void {
    let total = this.groups.get(key);
    if (!total) this.groups.set(key, (total = { count: 0, sum: 0 }));
    total.count++;
    total.sum += amount;
  }
}
