import {
  makeSegment,
  makeWriteContext,
  segmentOf,
  type Encoder,
  type Partitioner,
  type Segment,
  type Sink,
  type TestRecord,
} from '@millrace/core';
import type { ObjectStore } from '@millrace/cos';

/** Writes a segment as a pipeline does, with the sink's own dead letter. */
export async function writeSegment(sink: Sink, segment: Segment, attempt = 1) {
  const rejectReasons = new Map<number, string>();
  const context = { ...makeWriteContext(), attempt };
  await sink.write(segment, {
    ...context,
    reject: (batch, index, reason) => void rejectReasons.set(batch.offsetAt(index), reason),
    async flushRejects() {
      if (rejectReasons.size === 0) return;
      const batches = segment.batches.map((batch) =>
        batch.select([...batch.offsets.keys()].filter((i) => rejectReasons.has(batch.offsetAt(i)))),
      );
      await sink.deadLetter?.write(segmentOf({ ...segment, batches, rejectReasons }), context);
    },
  });
}

export async function encode(encoder: Encoder, records: readonly TestRecord[]) {
  const context = makeWriteContext();
  const writer = encoder.open(context);
  for (const batch of makeSegment(records).batches) writer.write(batch);
  const body = Buffer.from(await writer.end());
  return { body, rejects: context.rejects.map(({ message, reason }) => [message.offset, reason]) };
}

/** Each record's folder, or why it was rejected. */
export function foldersOf(partitioner: Partitioner, records: readonly TestRecord[]) {
  const context = makeWriteContext();
  return makeSegment(records).batches.flatMap((batch) =>
    [...batch.offsets.keys()].map(
      (i) => partitioner.folder(batch, i, context) ?? `rejected: ${context.rejects.at(-1)?.reason}`,
    ),
  );
}

export async function keysOf(store: ObjectStore, prefix = '') {
  const keys = [];
  for await (const key of store.list(prefix)) keys.push(key);
  return keys;
}

/** The keys of the records' objects: all but the index and the rejects. */
export async function dataKeysOf(store: ObjectStore, prefix = '') {
  return (await keysOf(store, prefix)).filter((key) => !key.startsWith(`${prefix}_`));
}

export async function readAll(store: ObjectStore, keys: readonly string[]) {
  return Buffer.concat(
    await Promise.all(keys.map(async (key) => (await store.get(key)) as Buffer)),
  );
}
