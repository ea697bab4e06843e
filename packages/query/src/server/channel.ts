import { MillraceError, systemClock } from '@millrace/core';
import type { QueryUpdate } from '../engine/subscription.js';
import type { ClientSocket, Frames } from './client-socket.js';
import type { ErrorReply } from './http-errors.js';

export interface ChannelSource {
  watch(signal: AbortSignal): AsyncIterable<QueryUpdate<unknown>>;
  /** A tenant is not told the totals of the whole topic. */
  isFiltered: boolean;
  explain(error: unknown): ErrorReply;
  onEnd(): void;
}

/** One watched query and its sockets. Each result is serialized once for all of them. */
export class Channel {
  readonly ended: Promise<void>;
  private readonly clients = new Set<ClientSocket>();
  private readonly stopping = new AbortController();
  private frames: Frames | undefined;
  private cancelExpiry: (() => void) | undefined;
  private wasCaughtUp = false;

  constructor(private readonly source: ChannelSource) {
    this.ended = this.broadcast();
  }

  /** Keeps the query running for a client that has yet to connect. */
  expectClient(timeoutMs: number): void {
    this.cancelExpiry?.();
    this.cancelExpiry = systemClock.schedule(timeoutMs, () => {
      this.cancelExpiry = undefined;
      this.stopIfUnused();
    });
  }

  add(client: ClientSocket): void {
    this.cancelExpiry?.();
    this.cancelExpiry = undefined;
    this.clients.add(client);
    if (this.frames) client.offer(this.frames);
  }

  remove(client: ClientSocket): void {
    this.clients.delete(client);
    this.stopIfUnused();
  }

  stop(): void {
    if (this.stopping.signal.aborted) return;
    this.cancelExpiry?.();
    this.stopping.abort();
    this.source.onEnd();
  }

  private stopIfUnused(): void {
    if (this.clients.size === 0 && !this.cancelExpiry) this.stop();
  }

  private async broadcast(): Promise<void> {
    try {
      for await (const update of this.source.watch(this.stopping.signal)) {
        const frames = (this.frames = this.framesOf(update));
        for (const client of this.clients) client.offer(frames);
      }
      if (!this.stopping.signal.aborted)
        throw new MillraceError('CLOSED', 'The engine was closed.');
    } catch (error) {
      const { status, json } = this.source.explain(error);
      for (const client of this.clients) client.fail(status, json);
    }
    this.stop();
  }

  private framesOf({ result, caughtUp, progress, notJson, offsets }: QueryUpdate<unknown>): Frames {
    const json = JSON.stringify(result);
    const fresh = Buffer.from(json);
    const before = this.frames;
    const isSame = before?.bare.equals(fresh) === true;
    if (isSame && this.source.isFiltered && this.wasCaughtUp) return before;
    this.wasCaughtUp = caughtUp;

    const totals = this.source.isFiltered ? {} : { notJson, offsets };
    const rest = JSON.stringify({ caughtUp, progress, ...totals }).slice(1);
    let envelope: Buffer | undefined;
    return {
      bare: isSame ? before.bare : fresh,
      envelope: () => (envelope ??= Buffer.from(`{"result":${json},${rest}`)),
    };
  }
}
