import type { Endpoint } from '@millrace/uri';
import net from 'node:net';
import tls from 'node:tls';
import { MillraceError } from '../errors.js';
import { silent, tlsFailure, unreachable } from '../kafka/network/connection-errors.js';
import { allocateRecyclable } from '../records/recycling.js';

const SIZE_BYTES = 4;

export interface ConnectionSettings {
  ssl: Endpoint['ssl'];
  connectionTimeoutMs: number;
  requestTimeoutMs: number;
  maxReplyBytes: number;
}

interface Exchange {
  resolve(frame: Buffer): void;
  reject(error: unknown): void;
  /** Holds only the size until that has come. */
  frame: Buffer;
  received: number;
}

/** A socket to one MemQ broker, for one request at a time. While idle it keeps no process alive. */
export class Connection {
  private readonly socket: net.Socket;
  private readonly size = Buffer.alloc(SIZE_BYTES);
  private exchange: Exchange | undefined;
  private connected = false;

  constructor(
    readonly address: string,
    private readonly settings: ConnectionSettings,
  ) {
    const { ssl, connectionTimeoutMs, requestTimeoutMs } = settings;
    const colon = address.lastIndexOf(':');
    const host = address.slice(0, colon).replace(/^\[|\]$/g, '');
    const onread = {
      buffer: () => this.room(),
      callback: (length: number) => this.receive(length),
    };
    const target = { host, port: Number(address.slice(colon + 1)), onread };
    const servername = net.isIP(host) ? undefined : host;
    this.socket = ssl
      ? tls.connect({ servername, ...(ssl === true ? {} : ssl), ...target })
      : net.connect(target);
    this.socket
      .setNoDelay()
      .setTimeout(connectionTimeoutMs)
      .once('connect', () => (this.connected = true))
      .once(ssl ? 'secureConnect' : 'connect', () => this.socket.setTimeout(requestTimeoutMs))
      .on('timeout', () => this.destroy(silent(address, 'a request', this.socket.timeout ?? 0)))
      .on('error', (error: NodeJS.ErrnoException) => this.destroy(this.explain(error)))
      .on('close', () => this.destroy(this.explain()));
  }

  get usable(): boolean {
    return !this.socket.destroyed;
  }

  /** Resolves with the reply's whole frame. */
  send(request: Buffer): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.exchange = { resolve, reject, frame: this.size, received: 0 };
      this.socket.ref().write(request);
    });
  }

  destroy(reason: unknown): void {
    this.socket.destroy();
    this.exchange?.reject(reason);
    this.exchange = undefined;
  }

  /** The socket reads straight into the reply, so a large object is never copied. */
  private room(): Buffer {
    const { exchange } = this;
    return exchange ? exchange.frame.subarray(exchange.received) : this.size;
  }

  private receive(length: number): boolean {
    const { exchange } = this;
    if (!exchange) {
      // Bytes that nobody asked for would be taken for the next reply.
      this.socket.destroy();
      return false;
    }
    exchange.received += length;
    if (exchange.received === SIZE_BYTES && !this.makeRoom(exchange)) return false;
    if (exchange.received === exchange.frame.length) {
      this.exchange = undefined;
      this.socket.unref();
      exchange.resolve(exchange.frame);
    }
    return true;
  }

  private makeRoom(exchange: Exchange): boolean {
    const size = exchange.frame.readUInt32BE(0);
    if (size <= this.settings.maxReplyBytes) {
      // Objects vary in size, so their buffers come in a few sizes that can be used again.
      const length = SIZE_BYTES + size;
      exchange.frame = allocateRecyclable(2 ** Math.ceil(Math.log2(length))).subarray(0, length);
      return true;
    }
    const message = `${this.address} announced a reply of ${size} bytes. Check that it is a MemQ broker and whether it expects TLS, or raise maxObjectBytes.`;
    this.destroy(new MillraceError('OBJECT_TOO_LARGE', message));
    return false;
  }

  private explain(cause?: NodeJS.ErrnoException): MillraceError {
    const isNetworkError = !cause || /^E[A-Z]+$/.test(cause.code ?? '');
    if (this.settings.ssl && this.connected && !isNetworkError)
      return tlsFailure(this.address, cause);
    return unreachable(
      `The MemQ broker ${this.address} is unreachable (${cause?.code ?? 'it hung up'}).`,
      cause,
    );
  }
}
