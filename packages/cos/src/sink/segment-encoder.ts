import type { Partitioner, RecordBatch, Segment, WriteContext } from '@millrace/core';
import type { Layout } from '../archive/layout.js';
import { MANIFEST_VERSION, type Manifest, type ManifestObject } from '../archive/manifest.js';
import { Pacer, slicesOf, type ByteGate } from '../concurrency.js';
import type { ObjectEncoder } from '../encoders/encoder.js';
import type { BufferPool } from '../encoders/output-buffer.js';
import { Tally } from './tally.js';

export interface Encoding {
  layout: Layout;
  partitioner: Partitioner | undefined;
  encoder: ObjectEncoder;
  pool: BufferPool;
  /** Admits one segment at a time: the event loop then waits for one slice, not for one of each. */
  processor: ByteGate;
}

export interface EncodedSegment {
  manifest: Manifest;
  /** By path. */
  bodies: Map<string, Uint8Array>;
}

/** The records that go into one object. */
class Folder {
  readonly batches: RecordBatch[] = [];
  readonly tally = new Tally();
  /** Its records in the slice that is being sorted. */
  indexes: number[] = [];

  constructor(
    readonly path: string,
    readonly fault: string | undefined,
  ) {}

  add(batch: RecordBatch): void {
    this.batches.push(batch);
    this.tally.add(batch);
  }
}

/** Makes one object for each folder of a segment, however its records are interleaved. */
export class SegmentEncoder {
  readonly #encoding: Encoding;
  readonly #segment: Segment;
  readonly #context: WriteContext;
  readonly #pacer: Pacer;
  readonly #folders = new Map<string, Folder>();
  readonly #tally = new Tally();

  constructor(encoding: Encoding, segment: Segment, context: WriteContext) {
    this.#encoding = encoding;
    this.#segment = segment;
    this.#context = context;
    this.#pacer = new Pacer(context.signal);
  }

  async encode(): Promise<EncodedSegment> {
    await this.#encoding.processor.holding(1, () => this.#fillFolders());
    const objects: ManifestObject[] = [];
    const bodies = new Map<string, Uint8Array>();
    for (const folder of this.#folders.values()) {
      if (folder.tally.records === 0) continue;
      const { body, records } = await this.#encodeFolder(folder);
      if (records === 0) continue;
      objects.push({ path: folder.path, records, bytes: body.length, ...folder.tally.timeSpan });
      bodies.set(folder.path, body);
    }

    const { topic, topicId, partition, startOffset, endOffset } = this.#segment;
    const range = { topic, topicId, partition, startOffset, endOffset };
    const records = objects.reduce((sum, object) => sum + object.records, 0);
    const { bytes: recordBytes, timeSpan } = this.#tally;
    const counts = { records, rejected: this.#tally.records - records, recordBytes };
    const manifest = { version: MANIFEST_VERSION, ...range, ...counts, ...timeSpan, objects };
    return { manifest, bodies };
  }

  async #fillFolders(): Promise<void> {
    const { partitioner } = this.#encoding;
    for (const slice of slicesOf(this.#segment.batches)) {
      this.#tally.add(slice);
      if (partitioner) {
        this.#sort(slice, partitioner);
        await this.#pacer.did(slice.span);
      } else this.#folder('').add(slice);
    }
  }

  #sort(slice: RecordBatch, partitioner: Partitioner): void {
    const context = this.#context;
    let previous = partitioner.folder(slice, 0, context);
    let runStart = 0;
    const used: Folder[] = [];
    for (let i = 1; i <= slice.length; i++) {
      const name = i < slice.length ? partitioner.folder(slice, i, context) : undefined;
      if (name === previous && i < slice.length) continue;
      if (previous !== undefined) {
        const folder = this.#folder(previous);
        if (folder.fault) {
          while (runStart < i) context.reject(slice, runStart++, folder.fault);
        } else if (i - runStart === slice.length) folder.add(slice);
        else {
          if (folder.indexes.length === 0) used.push(folder);
          while (runStart < i) folder.indexes.push(runStart++);
        }
      }
      previous = name;
      runStart = i;
    }
    for (const folder of used) {
      folder.add(slice.select(folder.indexes));
      folder.indexes = [];
    }
  }

  #folder(name: string): Folder {
    let folder = this.#folders.get(name);
    if (!folder) {
      const { layout, encoder } = this.#encoding;
      const plainName = name.replace(/\/$/, '');
      const path = layout.objectPath(plainName, this.#segment, encoder.extension);
      folder =
        this.#folders.get(plainName) ?? new Folder(path, layout.folderFault(plainName, path));
      this.#folders.set(plainName, folder);
    }
    return folder;
  }

  async #encodeFolder({ batches, tally }: Folder): Promise<{ body: Uint8Array; records: number }> {
    const context = this.#context;
    const rejected = new Set<number>();
    const writer = this.#encoding.encoder.open({
      signal: context.signal,
      attempt: context.attempt,
      flushRejects: () => context.flushRejects(),
      reject(batch, index, reason) {
        context.reject(batch, index, reason);
        rejected.add(batch.offsetAt(index));
      },
      expected: tally,
      rejectReasons: this.#segment.rejectReasons,
      pool: this.#encoding.pool,
    });
    await this.#encoding.processor.holding(1, async () => {
      for (const batch of batches) {
        writer.write(batch);
        await this.#pacer.did((batch.length * tally.bytes) / tally.records);
      }
    });
    const body = await writer.end();
    return { body, records: tally.records - rejected.size };
  }
}
