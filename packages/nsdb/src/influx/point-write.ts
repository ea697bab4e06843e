import { setImmediate } from 'node:timers/promises';
import { hasCode, type RecordBatch } from '@millrace/core';
import type { InfluxClient } from './influx-client.js';
import { encodeLines, type Body, type EncoderSetup } from './line-encoder.js';
import { refusalIn, type Refusal } from './verdict.js';

export interface PointWriteSetup extends EncoderSetup {
  client: InfluxClient;
  signal: AbortSignal;
  /** Those that the mapping names. Any other came from a record. */
  fixedDbs: ReadonlySet<string>;
}

/** Stores the records, and rejects just those that the server will not take. */
export async function writePoints(
  batches: readonly RecordBatch[],
  setup: PointWriteSetup,
): Promise<void> {
  const bodies = encodeLines(batches, setup);
  if (bodies.length === 0) await setImmediate();
  for (const body of bodies) await store(body, batches, setup, new Set());
}

// The server does not say which lines it refused. Sending a line again changes nothing, so the bad
// ones are found by halving.
async function store(
  body: Body,
  batches: readonly RecordBatch[],
  setup: PointWriteSetup,
  retyped: Set<string>,
): Promise<void> {
  const refusal = await post(body, setup);
  if (!refusal) return;
  const offsets = [...new Set(body.offsets)];
  const storeAgain = async (some: number[], retypedSoFar: Set<string>): Promise<void> => {
    const selected = select(batches, some);
    const again = encodeLines(selected, setup).find(({ db }) => db === body.db);
    if (again) await store(again, selected, setup, retypedSoFar);
  };

  const { conflict } = refusal;
  const conflictKey = JSON.stringify([conflict?.metric, conflict?.field]);
  if (conflict && !retyped.has(conflictKey)) {
    // Learning a type this way needs no right to read.
    setup.measurements.typesOf(body.db, conflict.metric).set(conflict.field, conflict.storedType);
    await storeAgain(offsets, retyped.add(conflictKey));
  } else if (offsets.length === 1 || (!conflict && refusal.dropped === body.offsets.length)) {
    for (const batch of select(batches, offsets)) {
      for (let i = 0; i < batch.length; i++) setup.reject(batch, i, refusal.reason);
    }
  } else {
    const half = offsets.length >> 1;
    await storeAgain(offsets.slice(0, half), new Set());
    await storeAgain(offsets.slice(half), new Set());
  }
}

async function post(
  { db, bytes, offsets }: Body,
  setup: PointWriteSetup,
): Promise<Refusal | undefined> {
  const { client, signal, fixedDbs } = setup;
  const reply = await client.post(db, bytes, signal);
  try {
    return refusalIn(reply, client.origin, db);
  } catch (error) {
    const namesDb = /(database|bucket).* not found/.test(reply.error);
    if (!hasCode(error, 'INFLUX_NOT_FOUND') || !namesDb || fixedDbs.has(db)) throw error;
    return {
      reason: "InfluxDB has no database or bucket of the record's db.",
      dropped: offsets.length,
    };
  }
}

function select(batches: readonly RecordBatch[], offsets: readonly number[]): RecordBatch[] {
  const wanted = new Set(offsets);
  return batches
    .map((batch) =>
      batch.select([...batch.offsets.keys()].filter((i) => wanted.has(batch.offsetAt(i)))),
    )
    .filter((batch) => batch.length > 0);
}
