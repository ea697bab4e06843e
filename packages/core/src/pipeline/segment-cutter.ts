import type { Clock } from '../clock.js';
import type { RecordBatch } from '../records/record-batch.js';
import type { Position, ReadProgress } from '../transport/transport.js';
import type { Intent } from './checkpoint.js';
import type { HeldMemory } from './held-memory.js';
import { OpenSegment } from './open-segment.js';
import type { FixedRange, Plan } from './recovery.js';
import { segmentOf } from './segment.js';
import type { FlushPolicy, Segment, SourcePartition } from './sink.js';

export interface Cut {
  readonly segment: Segment;
  readonly intent: Intent;
  /** True where an earlier owner committed the intent. */
  readonly committed: boolean;
}

export interface CutterOptions {
  source: SourcePartition;
  plan: Plan;
  flush: Required<FlushPolicy>;
  /** No segment starts at or after it. */
  stopOffset: number;
  clock: Clock;
  memory: HeldMemory;
  onCut: (cut: Cut) => void;
}

/** Cuts what is read from one partition: as before where a range is fixed, else by size or time. */
export class SegmentCutter {
  readonly open: OpenSegment;
  /** The next offset to read. */
  position: number;
  private leaderEpoch: number;
  private startOffset: number;
  private startEpoch: number;
  private nextFixed = 0;
  private largestBytes = 0;
  private cancelTimer: (() => void) | undefined;
  private readonly options: CutterOptions;

  constructor(options: CutterOptions) {
    this.options = options;
    this.open = new OpenSegment(options.memory);
    this.startOffset = options.plan.offset;
    this.position = options.plan.readFrom;
    this.leaderEpoch = this.startEpoch = options.plan.leaderEpoch;
  }

  get finished(): boolean {
    return this.startOffset >= this.options.stopOffset;
  }

  get readPosition(): Position & SourcePartition {
    const leaderEpoch = this.leaderEpoch < 0 ? undefined : this.leaderEpoch;
    return { ...this.options.source, offset: this.position, leaderEpoch };
  }

  /** The range that the open segment is bound to fill. */
  get fixedRange(): FixedRange | undefined {
    const range = this.options.plan.fixed[this.nextFixed];
    return range && range.startOffset <= this.startOffset ? range : undefined;
  }

  /** Committed earlier, and not yet read again. */
  pendingIntents(): Intent[] {
    const intents = [];
    const { fixed } = this.options.plan;
    for (let i = this.nextFixed, intent; (intent = fixed[i]?.intent); i++) intents.push(intent);
    return intents;
  }

  /** How large the open segment will grow, given a guess at the bytes that are left to read. */
  expectedBytes(backlogBytes: number): number {
    const { fixedRange, open, options } = this;
    if (!fixedRange) return Math.min(options.flush.bytes, open.bytes + backlogBytes);
    return fixedRange.intent?.bytes ?? Math.max(options.flush.bytes, this.largestBytes);
  }

  /** The first offset at which this read shows other records than an intent was cut from. */
  divergence({ batches, leaderEpoch }: ReadProgress): number | undefined {
    const offset = batches[0]?.offsetAt(0) ?? Infinity;
    const intent = this.pendingIntents().find(({ endOffset }) => offset < endOffset);
    return intent && intent.leaderEpoch >= 0 && leaderEpoch > intent.leaderEpoch
      ? offset
      : undefined;
  }

  accept({ batches, nextOffset, leaderEpoch }: ReadProgress): void {
    this.leaderEpoch = leaderEpoch;
    for (const batch of batches) this.acceptBatch(batch);
    this.advance(nextOffset);
    if (this.cancelTimer || !this.canCut) return;
    const { clock, flush } = this.options;
    this.cancelTimer = clock.schedule(flush.intervalMs, () => this.cutEarly());
  }

  /** Cuts the open segment as it stands, unless it is empty or its range is fixed. */
  cutEarly(): void {
    if (this.canCut) this.cut();
  }

  /** Drops the open segment. The reader must then go back to `readPosition`. */
  discard(): void {
    this.options.memory.release(this.takeOpen());
    this.position = Math.max(this.startOffset, this.options.plan.readFrom);
    this.leaderEpoch = this.startEpoch;
  }

  private get canCut(): boolean {
    return this.position > this.startOffset && !this.fixedRange;
  }

  /** The offset that the open segment may not pass. */
  private get boundary(): number {
    const { plan, stopOffset } = this.options;
    const nextStart = plan.fixed[this.nextFixed]?.startOffset ?? Infinity;
    return this.fixedRange?.endOffset ?? Math.min(nextStart, stopOffset);
  }

  private acceptBatch(batch: RecordBatch): void {
    for (let index = 0; index < batch.length;) {
      this.advance(batch.offsetAt(index));
      if (this.finished) return;
      const maxBytes = this.fixedRange ? Infinity : this.options.flush.bytes;
      index = this.open.add(batch, index, batch.indexFrom(this.boundary), maxBytes);
      this.position = batch.offsetAt(index - 1) + 1;
      if (this.open.bytes >= maxBytes) this.cut();
    }
  }

  /** Moves over offsets that hold no record, and cuts at each boundary on the way. */
  private advance(offset: number): void {
    while (!this.finished && this.boundary <= offset) {
      this.position = this.boundary;
      this.cut();
    }
    if (!this.finished) this.position = offset;
  }

  private cut(): void {
    const { fixedRange, startOffset, position: endOffset, leaderEpoch } = this;
    const { source, clock, onCut } = this.options;
    const cutAt = fixedRange?.intent?.cutAt ?? Math.floor(clock.now());
    const intent = fixedRange?.intent ?? { endOffset, cutAt, bytes: this.open.bytes, leaderEpoch };
    const replayed = fixedRange !== undefined;
    const batches = this.takeOpen();
    if (replayed) this.nextFixed++;
    this.startOffset = endOffset;
    this.startEpoch = leaderEpoch;
    const segment = segmentOf({ ...source, startOffset, endOffset, cutAt, replayed, batches });
    onCut({ segment, intent, committed: intent === fixedRange?.intent });
  }

  private takeOpen(): RecordBatch[] {
    this.cancelTimer?.();
    this.cancelTimer = undefined;
    this.largestBytes = Math.max(this.largestBytes, this.open.bytes);
    return this.open.take();
  }
}
