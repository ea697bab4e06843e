import { segmentOf } from '../pipeline/segment.js';
import type { Segment, Sink, WriteContext } from '../pipeline/sink.js';
import type { RecordBatch } from '../records/record-batch.js';

type CrashPoint = 'reading' | 'flushing' | 'aborted' | 'written';

/** Plays the pipeline's part, with a fresh sink for each write, as after a restart. */
export class SinkDriver {
  private readonly createSink: () => Sink | Promise<Sink>;
  private readonly topic: string;
  /** An exactly-once dead letter: it keeps the first write of each segment. */
  private readonly deadLetters = new Map<string, Set<number>>();
  private readonly rejecting = new Set<string>();

  constructor(createSink: () => Sink | Promise<Sink>, topic: string) {
    this.createSink = createSink;
    this.topic = topic;
  }

  isDeadLettered(segment: Segment, offset: number): boolean {
    return this.deadLetters.get(segment.id)?.has(offset) ?? false;
  }

  hasRejected(segment: Segment): boolean {
    return this.rejecting.has(segment.id);
  }

  async withSink<T>(use: (sink: Sink) => Promise<T>): Promise<T> {
    const sink = await this.createSink();
    try {
      await sink.open?.({ topics: [this.topic], signal: new AbortController().signal });
      return await use(sink);
    } finally {
      await sink.close?.();
    }
  }

  write(segment: Segment, crashAt?: CrashPoint): Promise<void> {
    const controller = new AbortController();
    const crash = (): never => {
      controller.abort(new Error('A simulated crash.'));
      throw controller.signal.reason;
    };
    const rejected = new Set<number>();
    const context: WriteContext = {
      signal: controller.signal,
      attempt: 1,
      reject: (batch, index) => {
        this.rejecting.add(segment.id);
        rejected.add(batch.offsetAt(index));
      },
      flushRejects: async () => {
        await Promise.resolve();
        if (crashAt === 'flushing' || controller.signal.aborted) crash();
        if (rejected.size === 0 || this.deadLetters.has(segment.id)) return;
        this.deadLetters.set(segment.id, new Set(rejected));
      },
    };
    return this.withSink(async (sink) => {
      const offered = crashAt === 'reading' ? withLastBatchUnreadable(segment, crash) : segment;
      const writing = sink.write(offered, context);
      if (crashAt === 'aborted') controller.abort();
      await writing;
      if (!crashAt) await context.flushRejects();
    });
  }

  replay(segment: Segment): Promise<void> {
    return this.write(segmentOf({ ...segment, replayed: true }));
  }
}

function withLastBatchUnreadable(segment: Segment, crash: () => never): Segment {
  const last = Object.create(segment.batches.at(-1) ?? null, {
    buffer: { get: crash },
    valueStarts: { get: crash },
  }) as RecordBatch;
  return segmentOf({ ...segment, batches: segment.batches.with(-1, last) });
}

type NextSegment = (startOffset: number, topicId?: string) => Segment;
type Scenario = (driver: SinkDriver, nextSegment: NextSegment) => Promise<void>;

function crashThenReplay(crashAt: CrashPoint | undefined): Scenario {
  return async (driver, nextSegment) => {
    const segment = nextSegment(0);
    await Promise.allSettled([driver.write(segment, crashAt)]);
    await driver.replay(segment);
    await driver.write(nextSegment(segment.endOffset));
  };
}

export const SCENARIOS: Record<string, Scenario> = {
  'writes with no fault': async (driver, nextSegment) => {
    const first = nextSegment(0);
    const second = nextSegment(first.endOffset);
    await driver.write(first);
    await driver.write(second);
    const ranges = await driver.withSink(async (sink) => sink.storedRanges?.(first));
    const listed = ranges?.map((range) => `${range.startOffset}-${range.endOffset}`).sort();
    const written = [first, second].map((range) => `${range.startOffset}-${range.endOffset}`);
    if (listed && listed.join() !== written.join()) {
      throw new Error(`storedRanges gave [${listed.join()}] for the ranges [${written.join()}].`);
    }
    if (await driver.withSink(async (sink) => sink.holdsNothingOf?.(first.topic))) {
      throw new Error('holdsNothingOf gave true for a topic that has been written.');
    }
  },
  'a crash halfway through the records': crashThenReplay('reading'),
  'a crash while the rejects were flushed': crashThenReplay('flushing'),
  'an abort during the write': crashThenReplay('aborted'),
  'a crash as soon as the write resolved': crashThenReplay('written'),
  'a crash before the offset was committed': crashThenReplay(undefined),
  "a stalled owner's late write": async (driver, nextSegment) => {
    const segment = nextSegment(0);
    await driver.replay(segment);
    await driver.write(nextSegment(segment.endOffset));
    await Promise.allSettled([driver.write(segment)]);
  },
  'two owners writing at once': async (driver, nextSegment) => {
    const segment = nextSegment(0);
    const [, current] = await Promise.allSettled([driver.write(segment), driver.replay(segment)]);
    if (current.status === 'rejected') await driver.replay(segment);
  },
  'a topic that was created again': async (driver, nextSegment) => {
    await driver.write(nextSegment(0));
    await driver.write(nextSegment(0, 'recreatedid'));
  },
};
