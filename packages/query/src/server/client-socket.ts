import type { WebSocket } from 'ws';

/** One result in the two forms that clients ask for. */
export interface Frames {
  /** The result alone, as Kappa sends it. */
  readonly bare: Buffer;
  /** With `caughtUp`, `progress` and the rest. */
  readonly envelope: () => Buffer;
}

const AS_TEXT = { binary: false };
const POLICY_VIOLATION = 1008;
const INTERNAL_ERROR = 1011;

/** Has one frame on its way at most. A client that is slow skips to the latest. */
export class ClientSocket {
  private latest: Buffer | undefined;
  private isDue = false;
  private isSending = false;
  private owesPong = false;
  private latestPing: Buffer | undefined;

  constructor(
    private readonly socket: WebSocket,
    private readonly wantsEnvelope: boolean,
  ) {
    socket.on('message', () => this.sendLatest());
    socket.on('ping', (data) => {
      const isAnswering = this.latestPing !== undefined;
      this.latestPing = data;
      if (!isAnswering) this.answerPing(data);
    });
    socket.on('pong', () => (this.owesPong = false));
    // The socket closes itself after an error, and that is all that matters here.
    socket.on('error', () => undefined);
  }

  offer(frames: Frames): void {
    const frame = this.wantsEnvelope ? frames.envelope() : frames.bare;
    if (frame === this.latest) return;
    this.latest = frame;
    this.sendLatest();
  }

  fail(status: number, json: string): void {
    this.latest = undefined;
    this.socket.send(json);
    this.socket.close(status < 500 ? POLICY_VIOLATION : INTERNAL_ERROR);
  }

  pingOrDrop(): void {
    if (this.owesPong) return this.socket.terminate();
    this.owesPong = true;
    this.socket.ping();
  }

  /** One at a time, or pongs would pile up for a client that pings and does not read. */
  private answerPing(data: Buffer): void {
    this.socket.pong(data, false, () => {
      if (this.latestPing && this.latestPing !== data) this.answerPing(this.latestPing);
      else this.latestPing = undefined;
    });
  }

  private sendLatest(): void {
    this.isDue = this.isSending;
    if (this.isSending || !this.latest) return;
    this.isSending = true;
    this.socket.send(this.latest, AS_TEXT, this.onSent);
  }

  private readonly onSent = (error?: Error): void => {
    this.isSending = false;
    if (this.isDue && !error) this.sendLatest();
  };
}
