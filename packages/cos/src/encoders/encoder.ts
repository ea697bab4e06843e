import type { Encoder, ObjectWriter, WriteContext } from '@millrace/core';
import type { BufferPool } from './output-buffer.js';

/** What the sink tells an encoder about one object. An encoder must also work without it. */
export interface ObjectContext extends WriteContext {
  /** How many records are coming, and the bytes of their keys, values and headers. */
  readonly expected?: { records: number; bytes: number };
  /** Where the object is a dead letter's: why each record was rejected, by offset. */
  readonly rejectReasons?: ReadonlyMap<number, string>;
  readonly pool?: BufferPool;
}

/** An `Encoder`, with the extras that `ObjectStorageSink` knows. */
export interface ObjectEncoder extends Encoder {
  /** Called before a run, to load a library and to fail early on a bad schema. */
  prepare?(): Promise<void>;
  open(context: ObjectContext): ObjectWriter;
}
