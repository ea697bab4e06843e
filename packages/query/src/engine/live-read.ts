import type { Reader } from '@millrace/core';
import { QueryScan } from '../scan/query-scan.js';
import type { QueryState } from '../state/query-state.js';
import { transportClosed, type EngineContext, type TopicSource } from './context.js';
import { TimeSlicer } from './time-slicer.js';
import { Wakeup } from './wakeup.js';

/** The one read of a topic's new records, which feeds all its queries. */
export class LiveRead {
  /** For each partition: its members have been given all from where they joined up to here. */
  readonly positions: number[] = [];
  readonly moved = new Wakeup();
  private readonly members = new Set<QueryState>();
  private readonly slicer = new TimeSlicer();
  private scan: QueryScan | undefined;
  private reader: Reader | undefined;
  private isClosed = false;

  constructor(
    private readonly source: TopicSource,
    private readonly topicId: string,
    private readonly context: EngineContext,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  addPartition(offset: number): void {
    this.seek(this.positions.push(offset) - 1);
  }

  add(state: QueryState): void {
    this.members.add(state);
    this.slicer.expectOtherCost();
    this.scan = undefined;
  }

  remove(state: QueryState): void {
    if (this.members.delete(state)) this.scan = undefined;
  }

  start(): void {
    if (this.reader || this.isClosed) return;
    this.reader = this.source.transport.openReader({ onRetry: this.context.onRetry });
    this.positions.forEach((_offset, partition) => this.seek(partition));
    this.context.track(this.read(this.reader).catch(this.onFailure));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.moved.wake();
    await this.reader?.close();
  }

  private seek(partition: number): void {
    const offset = this.positions[partition] ?? 0;
    this.reader?.seek({ topic: this.source.topic, topicId: this.topicId, partition, offset });
  }

  private async read(reader: Reader): Promise<void> {
    for (let results = await reader.next(); results.length > 0; results = await reader.next()) {
      for (const result of results) {
        if (result.error) throw result.error;
        for (const batch of result.batches) {
          await this.slicer.forEachChunk(batch, (start, end) => {
            if (this.isClosed) return;
            (this.scan ??= new QueryScan(this.members)).add(batch, start, end);
            this.positions[result.partition] = batch.offsetAt(end - 1) + 1;
            this.context.stats.records += end - start;
          });
        }
        this.positions[result.partition] = result.nextOffset;
      }
      this.moved.wake();
    }
    if (!this.isClosed) throw transportClosed(this.source);
  }
}
