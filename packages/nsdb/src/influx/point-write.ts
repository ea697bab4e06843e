import { setImmediate } from 'node:timers/promises';
import { hasCode, type RecordBatch } from '@millrace/core';
import type { Reject } from '../rejects.js';
import type { InfluxClient } from './influx-client.js';
import { LineBuffer } from './line-buffer.js';
import { encodeLines, type Body, type EncoderSetup } from './line-encoder.js';
import { refusalIn, type Refusal } from './verdict.js';

export interface PointWriteSetup extends EncoderSetup {
  client: InfluxClient;
  signal: AbortSignal;
  /** Reused, as each large allocation brings a full garbage collection nearer. */
  spareBuffers: LineBuffer[];
  /** The first tries now under way, in all partitions. */
  firstTries: Set<Promise<void>>;
  /** Those that the mapping names. Any other came from a record. */
  fixedDbs: ReadonlySet<string>;
}

const MAX_SPARE_BYTES = 8 * 1024 * 1024;

/** Stores the records, and rejects just those that the server will not take. */
export async function writePoints(
  batches: readonly RecordBatch[],
  setup: PointWriteSetup,
): Promise<void> {
  const { measurements, firstTries } = setup;
  const { corrections } = measurements;
  const rejects: Parameters<Reject>[] = [];
  const reject: Reject = (...given) => void rejects.push(given);
  const firstTry = encodeAndStore(batches, { ...setup, reject });
  firstTries.add(firstTry);
  await firstTry.finally(() => firstTries.delete(firstTry));
  if (rejects.length === 0) return;

  // A field's type is a guess until the server has seen it, so a record that did not fit may yet.
  await Promise.allSettled(firstTries);
  if (measurements.corrections !== corrections) await encodeAndStore(batches, setup);
  else for (const given of rejects) setup.reject(...given);
}

async function encodeAndStore(
  batches: readonly RecordBatch[],
  setup: PointWriteSetup,
): Promise<void> {
  setup.measurements.trim();
  const out = setup.spareBuffers.pop() ?? new LineBuffer();
  const bodies = encodeLines(batches, setup, out);
  if (bodies.length === 0) await setImmediate();
  let isReusable = out.bytes.length <= MAX_SPARE_BYTES;
  for (const body of bodies) {
    // A server that refuses a request may do so while the bytes are still being sent.
    if (!(await store(body, batches, setup, new Set()))) isReusable = false;
  }
  if (isReusable) setup.spareBuffers.push(out);
}

// The server does not list the lines that it refused. Sending a line again changes nothing, so the bad
// ones are found by halving. True if the body was taken as it is.
async function store(
  body: Body,
  batches: readonly RecordBatch[],
  setup: PointWriteSetup,
  retyped: Set<string>,
): Promise<boolean> {
  const refusal = await post(body, setup);
  if (!refusal) return true;
  const offsets = [...new Set(body.offsets)];
  const storeAgain = async (some: number[], retypedSoFar: Set<string>): Promise<void> => {
    const selected = select(batches, some);
    const again = encodeLines(selected, setup, new LineBuffer()).find(({ db }) => db === body.db);
    if (again) await store(again, selected, setup, retypedSoFar);
  };

  const { conflict } = refusal;
  const metric =
    conflict &&
    (conflict.metric ?? metricAt(refusal.line, select(batches, offsets), body.db, setup));
  const conflictKey = JSON.stringify([metric, conflict?.field]);
  if (conflict && metric !== undefined && !retyped.has(conflictKey)) {
    // Learning a type this way needs no right to read.
    setup.measurements.correct(body.db, metric, conflict.field, conflict.storedType);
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
  return false;
}

/** The metric of the records' line for `db`. Without a line, the one that they all have, if any. */
function metricAt(
  line: number | undefined,
  batches: readonly RecordBatch[],
  db: string,
  { mapper, now }: PointWriteSetup,
): string | undefined {
  const metrics: string[] = [];
  for (const batch of batches) {
    for (let i = 0; i < batch.length; i++) {
      const count = mapper.map(batch, i, now);
      for (const row of mapper.rows.slice(0, count)) if (row.db === db) metrics.push(row.metric);
    }
  }
  if (line !== undefined) return metrics[line - 1];
  return new Set(metrics).size === 1 ? metrics[0] : undefined;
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
