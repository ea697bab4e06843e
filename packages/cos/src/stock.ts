/** Our own encoders, partitioners and dead letter, which are known to keep no view of a record. */
const stock = new WeakSet<object>();

/** Marks a part as ours, provided that all that it wraps is too. */
export function asStock<Part extends object>(part: Part, ...wrapped: object[]): Part {
  if (wrapped.every(isStock)) stock.add(part);
  return part;
}

export function isStock(part: object): boolean {
  return stock.has(part);
}
