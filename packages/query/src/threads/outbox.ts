import type { QueryState } from '../state/query-state.js';
import type { QueryPart } from './messages.js';

/** The main thread takes in a reply at one go, so a large state is sent in pieces of this size. */
const ITEMS_PER_REPLY = 2000;

/** What a worker has taken from its queries and has yet to send. */
export class Outbox {
  private readonly parts: QueryPart[] = [];

  get isEmpty(): boolean {
    return this.parts.length === 0;
  }

  fill(states: readonly QueryState[]): void {
    states.forEach((state, query) => {
      const { items, notJson } = state.take();
      for (let start = 0; start === 0 || start < items.length; start += ITEMS_PER_REPLY) {
        const piece = items.slice(start, start + ITEMS_PER_REPLY);
        this.parts.push({ query, items: piece, notJson: start === 0 ? notJson : 0 });
      }
    });
  }

  next(): QueryPart[] {
    let items = 0;
    const last = this.parts.findIndex((part) => (items += part.items.length) >= ITEMS_PER_REPLY);
    return this.parts.splice(0, last < 0 ? Infinity : last + 1);
  }
}
