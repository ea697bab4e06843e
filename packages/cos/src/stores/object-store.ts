export interface RequestOptions {
  signal?: AbortSignal;
}

export interface PutOptions extends RequestOptions {
  contentType?: string;
  /** The object is small and is read often, so it should stay out of cold storage. */
  isIndex?: boolean;
}

/**
 * A bucket, or anything like one. Throw an error with `retriable: true` for an outage.
 * @example
 * const objects = new Map<string, Buffer>();
 * const store: ObjectStore = {
 *   put: async (key, body) => !objects.has(key) && !!objects.set(key, Buffer.from(body)),
 *   get: async (key) => objects.get(key),
 *   async *list(prefix) {
 *     yield* [...objects.keys()].filter((key) => key.startsWith(prefix)).sort();
 *   },
 * };
 */
export interface ObjectStore {
  /**
   * Stores the whole object or none of it, and resolves with true once it is durable. If the key
   * exists, leaves that object as it is and resolves with false.
   */
  put(key: string, body: Uint8Array, options?: PutOptions): Promise<boolean>;
  /** Resolves with undefined if there is no such object. */
  get(key: string, options?: RequestOptions): Promise<Buffer | undefined>;
  /** The keys that start with `prefix`, in ascending order. */
  list(prefix: string, options?: RequestOptions): AsyncIterable<string>;
  /** Called before a run, to fail early if `key` could not be written. It may write that key. */
  checkWritable?(key: string, options?: RequestOptions): Promise<void>;
  /** Called after a run. The store may be used again afterwards. */
  close?(): Promise<void>;
}

export async function hasObject(
  store: ObjectStore,
  key: string,
  signal?: AbortSignal,
): Promise<boolean> {
  for await (const first of store.list(key, { signal })) return first === key;
  return false;
}
