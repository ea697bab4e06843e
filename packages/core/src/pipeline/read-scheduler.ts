import type { Clock } from '../clock.js';
import type { Reader, ReadProgress } from '../transport/transport.js';
import type { HeldMemory } from './held-memory.js';
import type { OwnedPartition } from './owned-partition.js';

/** While others wait, a turn ends after this many segments, or this long with no turn moving. */
const SEGMENTS_PER_TURN = 8;
const STALL_MS = 1000;

interface Turn {
  reservedBytes: number;
  lastCut: number;
}

/**
 * Decides which partitions are read. One that is caught up always is. Those with a backlog take
 * turns, a few at a time, so that their segments reach full size within the memory limit.
 */
export class ReadScheduler {
  private readonly reader: Reader;
  private readonly memory: HeldMemory;
  private readonly limitBytes: number;
  private readonly clock: Clock;
  private readonly partitions = new Set<OwnedPartition>();
  private readonly filling = new Map<OwnedPartition, Turn>();
  private readonly waiting = new Set<OwnedPartition>();
  private readonly paused = new Set<OwnedPartition>();
  private readonly stopped = new WeakSet<OwnedPartition>();
  /** The `cutCount` at which each was last sent back to make room. */
  private readonly rewoundAt = new WeakMap<OwnedPartition, number>();
  private reservedBytes = 0;
  /** Whether any turn has begun or read something since the last check for a stall. */
  private moved = false;
  private bytesPerRecord = Infinity;
  private cancelStallCheck: (() => void) | undefined;

  constructor(reader: Reader, memory: HeldMemory, limitBytes: number, clock: Clock) {
    this.reader = reader;
    this.memory = memory;
    this.limitBytes = limitBytes;
    this.clock = clock;
  }

  add(partition: OwnedPartition): void {
    this.partitions.add(partition);
    this.seek(partition);
    this.update(partition);
  }

  /** Sends the reader back to where the partition stands. */
  seek(partition: OwnedPartition): void {
    if (!partition.reading) return;
    this.reader.seek(partition.cutter.readPosition);
    if (this.paused.has(partition)) this.reader.pause(partition.source);
  }

  onRead(partition: OwnedPartition, { batches, startOffset, nextOffset }: ReadProgress): void {
    const bytes = batches.reduce((sum, batch) => sum + batch.span, 0);
    if (bytes > 0)
      this.bytesPerRecord = bytes / Math.max(partition.recordsBetween(startOffset, nextOffset), 1);
    if (this.filling.has(partition)) this.moved = true;
    this.update(partition);
    if (!this.filling.has(partition)) partition.cutter.open.unpin();
  }

  update(partition: OwnedPartition): void {
    if (!this.partitions.has(partition)) return;
    const turn = this.filling.get(partition);
    const behind = partition.reading && partition.backlog > 0;
    const turnIsOver = turn && this.waiting.size > 0 && partition.cutCount >= turn.lastCut;
    if (!behind || turnIsOver) this.endTurn(partition);
    if (!behind) this.waiting.delete(partition);
    else if (!this.filling.has(partition)) this.waiting.add(partition);
    if (partition.signal.aborted) this.partitions.delete(partition);
    this.startTurns();
    this.steer(partition);
  }

  /** Whether to read on. Where no write under way will free enough memory, it frees some itself. */
  makeRoom(): boolean {
    if (!this.full) return true;
    let queuedBytes = 0;
    for (const partition of this.partitions) queuedBytes += partition.queuedBytes;
    const enoughBytes = this.limitBytes / 4;
    if (queuedBytes >= enoughBytes) return false;

    // A partition that waits can read its records again when its turn comes. Only once a segment,
    // or turns that are too short to fill one would never get anywhere.
    for (const partition of this.waiting) {
      if (this.rewoundAt.get(partition) !== partition.cutCount) this.rewind(partition);
    }
    for (const partition of this.filling.keys()) partition.cutter.open.unpin();
    if (this.memory.bytes < this.limitBytes) return true;

    const largestFirst = [...this.partitions]
      .filter(({ cutter }) => cutter.open.bytes > 0)
      .sort((a, b) => b.cutter.open.bytes - a.cutter.open.bytes);
    const cuttable = largestFirst.filter(({ cutter }) => !cutter.fixedRange);
    for (const partition of cuttable) {
      if (queuedBytes >= enoughBytes) break;
      if (this.filling.has(partition)) continue;
      queuedBytes += partition.cutter.open.bytes;
      partition.cutter.cutEarly();
    }
    if (queuedBytes > 0) return false;
    if (cuttable[0]) {
      cuttable[0].cutter.cutEarly();
      return false;
    }
    // Only replays are open, which cannot be cut short. One of them is always admitted.
    for (const partition of largestFirst.slice(1)) {
      this.endTurn(partition);
      this.rewind(partition);
      this.waiting.add(partition);
      this.steer(partition);
    }
    this.startTurns();
    return true;
  }

  private get full(): boolean {
    return this.memory.bytes >= this.limitBytes;
  }

  private rewind(partition: OwnedPartition): void {
    if (partition.cutter.open.bytes === 0) return;
    this.rewoundAt.set(partition, partition.cutCount);
    partition.cutter.discard();
    this.seek(partition);
  }

  private startTurns(): void {
    for (const partition of this.waiting) {
      if (partition.congested || !partition.reading) continue;
      const backlogBytes = 2 * Math.max(partition.backlog, 1) * this.bytesPerRecord;
      const reservedBytes = partition.cutter.expectedBytes(backlogBytes);
      // The other half is for segments that are being written.
      const fits = this.reservedBytes + reservedBytes <= this.limitBytes / 2;
      if (!fits && this.filling.size > 0) break;
      const lastCut = partition.cutCount + SEGMENTS_PER_TURN;
      this.waiting.delete(partition);
      this.filling.set(partition, { reservedBytes, lastCut });
      this.moved = true;
      this.reservedBytes += reservedBytes;
      this.steer(partition);
    }
    if (this.waiting.size > 0) {
      this.cancelStallCheck ??= this.clock.schedule(STALL_MS, () => this.endStalledTurns());
    } else {
      this.cancelStallCheck?.();
      this.cancelStallCheck = undefined;
    }
  }

  private endTurn(partition: OwnedPartition): void {
    this.reservedBytes -= this.filling.get(partition)?.reservedBytes ?? 0;
    this.filling.delete(partition);
  }

  /**
   * Partitions whose leader or sink is away must not keep the others from their turns. While any
   * turn moves, the rest may only be waiting for their share of a slow link.
   */
  private endStalledTurns(): void {
    this.cancelStallCheck = undefined;
    if (!this.moved && !this.full) {
      for (const partition of this.filling.keys()) {
        this.endTurn(partition);
        if (partition.congested) this.waiting.add(partition);
      }
    }
    this.moved = false;
    this.startTurns();
  }

  private steer(partition: OwnedPartition): void {
    if (!partition.reading) {
      this.paused.delete(partition);
      if (!this.stopped.has(partition)) this.reader.stop(partition.source);
      this.stopped.add(partition);
    } else if (this.waiting.has(partition) || partition.congested) {
      if (!this.paused.has(partition)) this.reader.pause(partition.source);
      this.paused.add(partition);
    } else if (this.paused.delete(partition)) this.reader.resume(partition.source);
  }
}
