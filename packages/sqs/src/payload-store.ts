/** The bucket for bodies that are too large for the queue. `S3Store` of `@millrace/cos` is one. */
export interface PayloadStore {
  /** Named in each pointer. */
  readonly bucket: string;
  /** Resolve once the object is durable. A key is only ever given the same body. */
  put(key: string, body: Uint8Array, options: { signal?: AbortSignal }): Promise<unknown>;
  /** Resolve with undefined if there is no such object. */
  get(key: string, options: { signal?: AbortSignal }): Promise<Uint8Array | undefined>;
  /** Called before a run, to fail early if `key` could not be written. */
  checkWritable?(key: string, options: { signal?: AbortSignal }): Promise<void>;
  /** Called after a run. */
  close?(): Promise<void>;
}
