/** The class that `subarray` ends in, which is about twice as fast called directly. */
export const BufferView = (Buffer as unknown as Record<symbol, unknown>)[Symbol.species] as new (
  memory: ArrayBufferLike,
  byteOffset: number,
  length: number,
) => Buffer;
