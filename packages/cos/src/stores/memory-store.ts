import type { ObjectStore } from './object-store.js';

/**
 * Keeps objects in memory, for tests.
 * @example
 * const store = new MemoryStore();
 * for (const key of store.keys('dt=')) console.log(key, store.text(key));
 */
export class MemoryStore implements ObjectStore {
  readonly #objects = new Map<string, Buffer>();

  put(key: string, body: Uint8Array): Promise<boolean> {
    const isNew = !this.#objects.has(key);
    if (isNew) this.#objects.set(key, Buffer.from(body));
    return Promise.resolve(isNew);
  }

  get(key: string): Promise<Buffer | undefined> {
    const body = this.#objects.get(key);
    return Promise.resolve(body && Buffer.from(body));
  }

  // eslint-disable-next-line @typescript-eslint/require-await -- the interface is asynchronous
  async *list(prefix: string): AsyncGenerator<string> {
    yield* this.keys(prefix);
  }

  /** In ascending order. */
  keys(prefix = ''): string[] {
    return [...this.#objects.keys()].filter((key) => key.startsWith(prefix)).sort();
  }

  /** An object, read as UTF-8. */
  text(key: string): string | undefined {
    return this.#objects.get(key)?.toString();
  }

  /** Returns whether there was such an object. */
  delete(key: string): boolean {
    return this.#objects.delete(key);
  }
}
