import { COMPRESSIONS } from '../../compression/codec.js';
import { loadCodec } from '../../compression/load-codec.js';
import type { Codec } from '../../compression/codec.js';
import { hasCode } from '../../errors.js';
import { indexRecords } from '../../records/record-indexer.js';
import { claim, claimRecords, settle } from '../../records/recycling.js';
import type { Position, ReadFailure, ReadResult } from '../../transport/transport.js';
import { At, Attribute, LENGTH_PREFIX_BYTES } from '../protocol/batch-format.js';
import { crc32c } from '../protocol/crc32c.js';
import { readInt64 } from '../protocol/wire.js';
import { AbortedTransactions, type AbortedTransaction } from './aborted-transactions.js';
import { indexBodies, type BatchBody } from './index-bodies.js';
import { batchTooLarge, corruptBatch, failureOf } from './read-errors.js';

export const MAX_EXPANDED_BATCH_BYTES = 128 * 1024 * 1024;
/** A batch that expands to this much is handed over alone, which spares a copy. */
const LARGE_BODY_BYTES = 256 * 1024;
const BATCHES_PER_CLOCK_CHECK = 64;
const ABORT_MARKER = 0;

/** A slice ends once it has this many bytes of records, or at this `performance.now()`. */
export interface SliceLimits {
  maxBytes: number;
  deadline: number;
}

export interface Fetched {
  from: Position;
  /** Whole batches that `scanBatches` has passed. */
  records: Buffer;
  aborted: readonly AbortedTransaction[];
  endOffset: number;
  /** Delivered after the records. */
  failure?: ReadFailure;
}

/** What one fetch brought for one partition. It stays as it came until it is asked for. */
export class FetchedRecords {
  /** How many bytes the records so far have come to, and how many they were fetched as. */
  expandedBytes = 0;
  position = 0;
  private readonly fetched: Fetched;
  private readonly aborted: AbortedTransactions;
  private offset: number;
  private end: number;
  private failure: ReadFailure | undefined;

  constructor(fetched: Fetched) {
    this.fetched = fetched;
    this.aborted = new AbortedTransactions(fetched.aborted);
    this.offset = fetched.from.offset;
    this.end = fetched.records.length;
    this.failure = fetched.failure;
    claim(fetched.records);
  }

  get isDone(): boolean {
    return this.position >= this.end && !this.failure;
  }

  /** Checks, expands and indexes the next batches of one leader epoch. Nothing if no offset passed. */
  async nextSlice(limits: SliceLimits): Promise<ReadResult | undefined> {
    if (this.position >= this.end) {
      const { failure } = this;
      this.failure = undefined;
      return failure;
    }
    const { from, records, endOffset } = this.fetched;
    const startOffset = this.offset;
    const leaderEpoch = records.readInt32BE(this.position + At.leaderEpoch);
    const bodies: BatchBody[] = [];
    try {
      await this.collect(bodies, leaderEpoch, limits);
    } catch (error) {
      this.stop(error);
    }
    const { batch, corrupt } = indexBodies(from, bodies);
    if (corrupt) {
      this.offset = Math.max(corrupt.offset, startOffset);
      this.stop(corrupt.error);
    }
    if (batch) claimRecords(batch);
    if (this.position >= this.end) settle(records);
    if (this.offset === startOffset) return undefined;
    // Batches come whole, so the first may start before the offset that was asked for.
    const wanted = batch?.slice(batch.indexFrom(startOffset));
    const batches = wanted?.length ? [wanted] : [];
    const { topic, partition } = from;
    return {
      topic,
      partition,
      batches,
      startOffset,
      nextOffset: this.offset,
      endOffset,
      leaderEpoch,
    };
  }

  private async collect(
    bodies: BatchBody[],
    leaderEpoch: number,
    limits: SliceLimits,
  ): Promise<void> {
    const { records } = this.fetched;
    const fullAt = this.expandedBytes + limits.maxBytes;
    for (let count = 1; this.position < this.end; count++) {
      const at = this.position;
      if (records.readInt32BE(at + At.leaderEpoch) !== leaderEpoch) return;
      const body = this.checkedBody(at);
      const attributes = records.readInt16BE(at + At.attributes);
      const isWanted = body.count !== 0 && !this.isHidden(at, attributes, body);
      const isCompressed = isWanted && (attributes & Attribute.codec) !== 0;
      const batchEnd = body.end;
      if (isCompressed) await this.expand(body, await this.codecFor(attributes));
      if (isWanted) bodies.push(body);
      this.position = batchEnd;
      this.offset = Math.max(body.nextOffset, this.offset);
      this.expandedBytes += At.records + body.end - body.start;

      if (this.expandedBytes >= fullAt || (isCompressed && body.end >= LARGE_BODY_BYTES)) return;
      const isCheckDue = isCompressed || count % BATCHES_PER_CLOCK_CHECK === 0;
      if (isCheckDue && performance.now() >= limits.deadline) return;
    }
  }

  private checkedBody(at: number): BatchBody {
    const { records } = this.fetched;
    const end = at + LENGTH_PREFIX_BYTES + records.readInt32BE(at + At.length);
    const covered = new Uint8Array(
      records.buffer,
      records.byteOffset + at + At.attributes,
      end - at - At.attributes,
    );
    if (crc32c(covered) !== records.readUInt32BE(at + At.crc)) {
      throw corruptBatch(this.here(), 'does not match its checksum');
    }
    const baseOffset = readInt64(records, at + At.baseOffset);
    const sameTimestamp = (records.readInt16BE(at + At.attributes) & Attribute.logAppendTime) !== 0;
    return {
      buffer: records,
      start: at + At.records,
      end,
      count: records.readInt32BE(at + At.count),
      baseOffset,
      nextOffset: baseOffset + records.readInt32BE(at + At.lastOffsetDelta) + 1,
      baseTimestamp: readInt64(records, at + (sameTimestamp ? At.maxTimestamp : At.baseTimestamp)),
      sameTimestamp,
    };
  }

  /** Markers are never delivered, nor are the records of aborted transactions. */
  private isHidden(at: number, attributes: number, body: BatchBody): boolean {
    const isMarker = (attributes & Attribute.control) !== 0;
    if ((attributes & Attribute.transactional) === 0) return isMarker;
    const { from, records } = this.fetched;
    const producerId = records.readBigInt64BE(at + At.producerId);
    const isAborted = this.aborted.covers(producerId, body.nextOffset - 1);
    if (isAborted && isMarker) {
      // A marker's key is version:int16 type:int16.
      const key = body.count > 0 ? indexRecords(from, records, [body]).keyAt(0) : null;
      if (!key || key.length < 4) throw corruptBatch(this.here(), 'holds a marker with no type');
      if (key.readInt16BE(2) === ABORT_MARKER) this.aborted.close(producerId);
    }
    return isAborted || isMarker;
  }

  private codecFor(attributes: number): Promise<Codec> {
    const name = COMPRESSIONS[attributes & Attribute.codec];
    if (name && name !== 'none') return loadCodec(name);
    throw corruptBatch(this.here(), `has the unknown compression ${attributes & Attribute.codec}`);
  }

  private async expand(body: BatchBody, codec: Codec): Promise<void> {
    try {
      const compressed = body.buffer.subarray(body.start, body.end);
      body.buffer = await codec.decompress(compressed, MAX_EXPANDED_BATCH_BYTES);
      body.start = 0;
      body.end = body.buffer.length;
    } catch (cause) {
      throw hasCode(cause, 'DECOMPRESSED_TOO_LARGE')
        ? batchTooLarge(this.here(), MAX_EXPANDED_BATCH_BYTES)
        : corruptBatch(this.here(), 'cannot be decompressed', cause);
    }
  }

  private here(): Position {
    return { ...this.fetched.from, offset: this.offset };
  }

  private stop(error: unknown): void {
    this.end = this.position;
    this.failure = failureOf(this.fetched.from, error);
  }
}
