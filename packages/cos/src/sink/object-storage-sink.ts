import {
  integerOption,
  isRetriable,
  type FlushPolicy,
  type OpenContext,
  type Partitioner,
  type Segment,
  type Sink,
  type SourcePartition,
  type StoredRange,
  type WriteContext,
} from '@millrace/core';
import { Archive, CONCURRENT_REQUESTS, type ArchiveLocation } from '../archive/archive.js';
import { hasOnlyRejects, type Manifest } from '../archive/manifest.js';
import { ByteGate, forEachConcurrently } from '../concurrency.js';
import type { ObjectEncoder } from '../encoders/encoder.js';
import { envelope } from '../encoders/envelope.js';
import { lines } from '../encoders/lines.js';
import { BufferPool } from '../encoders/output-buffer.js';
import { requireMethod } from '../options.js';
import { asStock, isStock } from '../stock.js';
import { FileStore } from '../stores/file-store.js';
import { MemoryStore } from '../stores/memory-store.js';
import { S3Store } from '../stores/s3-store.js';
import { haveSameLayout, layoutChanged, mayHoldSameRecords, nameTaken } from './replay.js';
import { SegmentEncoder, type Encoding } from './segment-encoder.js';

const MIB = 1024 * 1024;
const STOCK_STORES = [S3Store, FileStore, MemoryStore];

export interface ObjectStorageSinkOptions extends ArchiveLocation {
  /** By default, objects lie straight under the prefix. */
  partitioner?: Partitioner;
  /** Default `lines()`. */
  encoder?: ObjectEncoder;
  /** Further segments wait while this many bytes are being encoded or uploaded. Default 48 MiB. */
  maxUploadBytes?: number;
  /**
   * After a rewind, passes over ranges that another partitioner or encoder has stored in full under
   * this prefix. By default the run stops there.
   */
  keepOtherLayouts?: boolean;
}

/**
 * Archives topics to a store, with each record in exactly one object.
 * @example
 * const sink = new ObjectStorageSink({
 *   store: new FileStore({ directory: './archive' }),
 *   partitioner: byJsonDate('timestamp'),
 *   encoder: gzip(lines()),
 * });
 */
export class ObjectStorageSink implements Sink {
  readonly flush: FlushPolicy = { bytes: 16 * MIB, intervalMs: 60_000 };
  readonly ordered = false;
  /** Keeps rejected records whole under `_rejected/`, unless the pipeline names a dead letter. */
  readonly deadLetter: Sink = asStock<Sink>({
    write: (segment, context) => this.#writeRejects(segment, context),
  });

  readonly #archive: Archive;
  readonly #encoding: Encoding;
  readonly #uploads: ByteGate;
  readonly #keepOtherLayouts: boolean;

  constructor(options: ObjectStorageSinkOptions) {
    const { partitioner, encoder = lines() } = options;
    requireMethod('store', options.store, 'put', 'new S3Store({ bucket, client })');
    requireMethod('encoder', encoder, 'open', 'lines()');
    if (partitioner) requireMethod('partitioner', partitioner, 'folder', 'byTimestamp()');
    const maxUploadBytes = integerOption('maxUploadBytes', options.maxUploadBytes ?? 48 * MIB);
    const pool = new BufferPool(maxUploadBytes * 1.25);
    this.#archive = new Archive(options);
    this.#encoding = {
      layout: this.#archive.layout,
      partitioner,
      encoder,
      pool,
      processor: new ByteGate(1),
    };
    this.#uploads = new ByteGate(maxUploadBytes);
    this.#keepOtherLayouts = options.keepOtherLayouts ?? false;
  }

  /** It cannot vouch for an encoder, a partitioner, a `deadLetter` or a `write` of yours. */
  get keepsNoRecords(): boolean {
    const { encoder, partitioner = encoder } = this.#encoding;
    return (
      this.write === ObjectStorageSink.prototype.write &&
      [encoder, partitioner, this.deadLetter].every(isStock)
    );
  }

  async open({ signal }: Partial<OpenContext> = {}): Promise<void> {
    const { store, layout } = this.#archive;
    await this.#encoding.encoder.prepare?.();
    await store.checkWritable?.(layout.writeCheckKey, { signal });
  }

  async write(segment: Segment, context: WriteContext): Promise<void> {
    const bytes = segment.batches.reduce((sum, { span }) => sum + span, 0);
    await this.#uploads.holding(bytes, async () => {
      context.signal.throwIfAborted();
      const encoder = new SegmentEncoder(this.#encoding, segment, context);
      const { manifest, bodies } = await encoder.encode();
      // The manifest goes first, so that a rewind finds the range of anything that was begun.
      const claimed = await this.#claim(manifest, segment, context);
      if (!claimed) return;
      await context.flushRejects();
      if (hasOnlyRejects(claimed)) await this.#markDone(claimed, context);
      await forEachConcurrently(claimed.objects, CONCURRENT_REQUESTS, async ({ path }) => {
        // Where compaction has emptied a folder since, an empty object keeps the manifest true.
        const body = bodies.get(path) ?? (await this.#encoding.encoder.open(context).end());
        await this.#put(path, body, this.#encoding.encoder, context);
      });
    });
  }

  async storedRanges(partition: SourcePartition, signal?: AbortSignal): Promise<StoredRange[]> {
    const stored: StoredRange[] = [];
    for await (const range of this.#archive.ranges(partition, signal)) {
      const isComplete = async (): Promise<boolean> => {
        const manifest = await this.#archive.manifest(range, signal);
        return manifest !== undefined && this.#archive.isComplete(manifest, signal);
      };
      stored.push({ startOffset: range.startOffset, endOffset: range.endOffset, isComplete });
    }
    return stored;
  }

  async holdsNothingOf(topic: string, signal?: AbortSignal): Promise<boolean> {
    // A subclass may know of ranges that the index does not.
    if (this.storedRanges !== ObjectStorageSink.prototype.storedRanges) return false;
    for await (const _ of this.#archive.ranges({ topic }, signal)) return false;
    return true;
  }

  async close(): Promise<void> {
    this.#encoding.pool.clear();
    await this.#archive.store.close?.();
  }

  /** Stores the manifest, and resolves with the one whose objects are to be written, if any are. */
  async #claim(
    ours: Manifest,
    segment: Segment,
    context: WriteContext,
  ): Promise<Manifest | undefined> {
    const { store, layout } = this.#archive;
    const { signal } = context;
    const body = Buffer.from(`${JSON.stringify(ours)}\n`);
    const options = { contentType: 'application/json', isIndex: true, signal };
    if (await store.put(layout.manifestKey(ours), body, options)) return ours;

    const stored = await this.#archive.manifest(ours, signal).catch((error: unknown) => {
      // A role that may only write does without the checks below.
      if (isRetriable(error) || signal.aborted) throw error;
    });
    if (segment.topicId === '') {
      const isRepeat = segment.replayed || context.attempt > 1;
      if (!(stored ? mayHoldSameRecords(stored, ours) : isRepeat)) throw nameTaken(ours);
    }
    if (!stored) return ours;
    if (haveSameLayout(stored, ours)) return stored;
    if (this.#keepOtherLayouts && (await this.#archive.isComplete(stored, signal)))
      return undefined;
    throw layoutChanged(stored);
  }

  async #markDone(manifest: Manifest, { signal }: WriteContext): Promise<void> {
    const { store, layout } = this.#archive;
    await store.put(layout.doneKey(manifest), new Uint8Array(), { isIndex: true, signal });
  }

  async #writeRejects(segment: Segment, context: WriteContext): Promise<void> {
    const encoding = { ...this.#encoding, partitioner: undefined, encoder: envelope() };
    const { bodies } = await new SegmentEncoder(encoding, segment, context).encode();
    const path = this.#archive.layout.rejectedPath(segment);
    for (const body of bodies.values()) await this.#put(path, body, encoding.encoder, context);
  }

  async #put(
    path: string,
    body: Uint8Array,
    { contentType }: ObjectEncoder,
    { signal }: WriteContext,
  ): Promise<void> {
    const { store, layout } = this.#archive;
    const isNew = await store.put(layout.prefix + path, body, { contentType, signal });
    // A refusal can come while the body is still being sent, and another store may keep it.
    const isStockStore = STOCK_STORES.some(({ prototype }) => store.put === prototype.put);
    if (isNew && isStockStore) this.#encoding.pool.give(body);
  }
}
