import type { Scalar } from '../language/query.js';

/**
 * What one record holds at one field: nothing, a value, or a list of values. An empty list is a
 * field that exists but equals nothing, as an object does.
 */
export type Cell = Scalar | readonly Scalar[] | undefined;

/** A field's cell for each row of the current chunk. */
export type Column = Cell[];

/** Records are evaluated this many at a time, so that their columns stay in the processor's cache. */
export const CHUNK_ROWS = 512;

export const NO_VALUES: readonly Scalar[] = [];

export function valuesOf(cell: Cell): readonly Scalar[] {
  return typeof cell === 'object' ? cell : cell === undefined ? NO_VALUES : [cell];
}
