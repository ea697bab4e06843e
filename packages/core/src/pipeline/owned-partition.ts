import { settleRecords } from '../records/recycling.js';
import type { Commit } from '../transport/transport.js';
import { encodeCheckpoint, MAX_INTENTS, type Intent } from './checkpoint.js';
import type { PartitionStats } from './events.js';
import { SegmentCutter, type Cut, type CutterOptions } from './segment-cutter.js';
import type { Segment, SourcePartition } from './sink.js';

/** An ordered sink gains nothing from a long queue, and the memory serves other partitions. */
const MAX_ORDERED_QUEUE = 4;

interface QueuedCut {
  /** Dropped once written, to free its records. */
  segment: Segment | undefined;
  readonly intent: Intent;
  state: 'cut' | 'committed' | 'writing' | 'written';
}

/** A commit to send, and what to do once it is known to be stored. */
export interface DraftCommit {
  readonly commit: Commit;
  confirm(): void;
}

export interface OwnedPartitionOptions extends Omit<CutterOptions, 'onCut'> {
  endOffset: number;
  ordered: boolean;
  /** Nobody reads a segment's records once it is written. */
  recycles: boolean;
  /** Aborts when the partition is no longer ours. */
  signal: AbortSignal;
  recordsBetween: (startOffset: number, endOffset: number) => number;
  /** Resolves once the segment is durable. */
  deliver: (segment: Segment, bytes: number) => Promise<void>;
  needsCommit: (partition: OwnedPartition) => void;
  onChange: (partition: OwnedPartition) => void;
  onError: (error: unknown) => void;
}

/** Takes one partition's segments from cut, to committed intent, to written, to advanced. */
export class OwnedPartition {
  readonly source: SourcePartition;
  readonly signal: AbortSignal;
  readonly cutter: SegmentCutter;
  readonly recordsBetween: OwnedPartitionOptions['recordsBetween'];
  /** All before it is durable. */
  offset: number;
  /** The log's end, as of the last read. */
  endOffset: number;
  cutCount = 0;
  /** Of segments that are cut and not yet written. */
  queuedBytes = 0;
  private readonly options: OwnedPartitionOptions;
  private readonly queue: QueuedCut[] = [];
  private leaderEpoch: number;
  private lastTimestamp: number | undefined;
  /** The number of changes that a commit should record, and how many of them one has. */
  private changes = 0;
  private committedChanges = 0;
  private draining = false;
  private halted = false;

  constructor(options: OwnedPartitionOptions) {
    this.options = options;
    this.source = options.source;
    this.signal = options.signal;
    this.recordsBetween = options.recordsBetween;
    this.endOffset = options.endOffset;
    this.offset = options.plan.offset;
    this.leaderEpoch = options.plan.leaderEpoch;
    this.cutter = new SegmentCutter({ ...options, onCut: (cut) => this.enqueue(cut) });
    this.signal.addEventListener('abort', () => this.releaseAll(), { once: true });
    // A crash must find the same start, and the same `storedUntil`.
    if (!options.plan.committed) this.requestCommit();
  }

  get reading(): boolean {
    return !this.draining && !this.cutter.finished && !this.signal.aborted;
  }

  /** About how many records the cluster has and we have not read. */
  get backlog(): number {
    return this.recordsBetween(this.cutter.position, this.endOffset);
  }

  /** The sink is far enough behind that reading on would only hold memory. */
  get congested(): boolean {
    return this.queue.length >= (this.options.ordered ? MAX_ORDERED_QUEUE : MAX_INTENTS);
  }

  /** It reads no more, and all that it cut is written and committed. */
  get settled(): boolean {
    const idle = (this.halted || this.queue.length === 0) && this.committedChanges === this.changes;
    return this.signal.aborted || (idle && !this.reading);
  }

  /** Stops reading and cuts what is open, so that it will settle. */
  drain(): void {
    if (!this.reading) return;
    this.draining = true;
    this.cutter.cutEarly();
    this.cutter.discard();
    this.options.onChange(this);
  }

  /** Stops reading and writing, so that it settles as soon as its progress is committed. */
  halt(): void {
    this.halted = this.draining = true;
    this.cutter.discard();
    this.options.onChange(this);
  }

  draftCommit(): DraftCommit {
    const { source, offset, changes } = this;
    const cuts = this.queue.slice(0, MAX_INTENTS);
    const intents = [...cuts.map((cut) => cut.intent), ...this.cutter.pendingIntents()];
    const metadata = encodeCheckpoint({ ...this.options.plan, ...source, offset, intents });
    const leaderEpoch = this.leaderEpoch < 0 ? undefined : this.leaderEpoch;
    return {
      commit: { topic: source.topic, partition: source.partition, offset, leaderEpoch, metadata },
      confirm: () => {
        if (this.signal.aborted) return;
        this.committedChanges = changes;
        for (const cut of cuts) if (cut.state === 'cut') cut.state = 'committed';
        this.proceed();
      },
    };
  }

  stats(now: number, latestOffset: number): PartitionStats {
    const { source, offset } = this;
    const endOffset = Math.max(this.endOffset, latestOffset, offset);
    const oldest =
      this.queue[0]?.segment?.batches[0]?.timestampAt(0) ??
      this.cutter.open.firstTimestamp ??
      this.lastTimestamp;
    const lagRecords = this.recordsBetween(offset, endOffset);
    const lagSeconds =
      lagRecords > 0 && oldest !== undefined ? Math.max(now - oldest, 0) / 1000 : 0;
    const { topic, partition } = source;
    return { topic, partition, offset, endOffset, lagRecords, lagSeconds };
  }

  private enqueue({ segment, intent, committed }: Cut): void {
    this.queue.push({ segment, intent, state: committed ? 'committed' : 'cut' });
    this.cutCount++;
    this.queuedBytes += intent.bytes;
    if (!committed) this.requestCommit();
    // The cutter is in the middle of a read.
    queueMicrotask(() => this.proceed());
  }

  private proceed(): void {
    if (this.signal.aborted) return;
    for (const cut of this.queue.slice(0, this.options.ordered ? 1 : MAX_INTENTS)) {
      if (cut.state === 'committed' && cut.segment && !this.halted) {
        this.write(cut, cut.segment).catch(this.options.onError);
      }
    }
    this.options.onChange(this);
  }

  private async write(cut: QueuedCut, segment: Segment): Promise<void> {
    cut.state = 'writing';
    await this.options.deliver(segment, cut.intent.bytes);
    if (this.signal.aborted) return;
    cut.state = 'written';
    this.release(cut);
    this.lastTimestamp = segment.batches.at(-1)?.timestamps.at(-1) ?? this.lastTimestamp;
    if (this.options.recycles) segment.batches.forEach(settleRecords);
    while (this.queue[0]?.state === 'written') {
      ({ endOffset: this.offset, leaderEpoch: this.leaderEpoch } = this.queue[0].intent);
      this.queue.shift();
      this.requestCommit();
    }
    this.proceed();
  }

  private requestCommit(): void {
    this.changes++;
    this.options.needsCommit(this);
  }

  private release(cut: QueuedCut): void {
    if (!cut.segment) return;
    this.options.memory.release(cut.segment.batches);
    this.queuedBytes -= cut.intent.bytes;
    cut.segment = undefined;
  }

  private releaseAll(): void {
    this.cutter.discard();
    for (const cut of this.queue.splice(0)) this.release(cut);
    this.options.onChange(this);
  }
}
