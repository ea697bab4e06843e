const MAX_ENTRIES = 10_000;

/** Remembers a pure function's results, so that a record costs no new string. */
export class Memo<Key, Value> {
  readonly #compute: (key: Key) => Value;
  readonly #values = new Map<Key, Value>();
  #lastKey: Key | undefined;
  #lastValue: Value | undefined;

  constructor(compute: (key: Key) => Value) {
    this.#compute = compute;
  }

  get(key: Key): Value {
    if (key === this.#lastKey && this.#lastValue !== undefined) return this.#lastValue;
    let value = this.#values.get(key);
    if (value === undefined) {
      if (this.#values.size >= MAX_ENTRIES) this.#values.clear();
      value = this.#compute(key);
      this.#values.set(key, value);
    }
    this.#lastKey = key;
    this.#lastValue = value;
    return value;
  }
}
