import type { Endpoint } from '@millrace/uri';
import net from 'node:net';
import tls from 'node:tls';
import { MillraceError } from '../errors.js';
import { silent, tlsFailure, unreachable } from '../kafka/network/connection-errors.js';

const SIZE_BYTES = 4;
const READ_BYTES = 256 * 1024;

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
  private exchange: Exchange | undefined;
  private connected = false;

  constructor(
    private readonly address: string,
    private readonly settings: ConnectionSettings,
  ) {
    const { ssl, connectionTimeoutMs, requestTimeoutMs } = settings;
    const colon = address.lastIndexOf(':');
    const host = address.slice(0, colon).replace(/^\[|\]$/g, '');
    // Reading into one buffer spares an allocation for each chunk of a large object.
    const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
    const onread = {
      buffer,
      callback: (length: number) => this.receive(buffer.subarray(0, length)),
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
      this.exchange = { resolve, reject, frame: Buffer.alloc(SIZE_BYTES), received: 0 };
      this.socket.ref().write(request);
    });
  }

  destroy(reason: unknown): void {
    this.socket.destroy();
    this.exchange?.reject(reason);
    this.exchange = undefined;
  }

  private receive(chunk: Buffer): boolean {
    const { exchange } = this;
    let used = 0;
    while (exchange && used < chunk.length && exchange.received < exchange.frame.length) {
      const copied = chunk.copy(exchange.frame, exchange.received, used);
      used += copied;
      exchange.received += copied;
      if (exchange.received === SIZE_BYTES && !this.makeRoom(exchange)) return false;
    }
    if (exchange && exchange.received === exchange.frame.length) {
      this.exchange = undefined;
      this.socket.unref();
      exchange.resolve(exchange.frame);
    }
    // Bytes that nobody asked for would be taken for the next reply.
    if (used < chunk.length) this.socket.destroy();
    return true;
  }

  private makeRoom(exchange: Exchange): boolean {
    const size = exchange.frame.readUInt32BE(0);
    if (size <= this.settings.maxReplyBytes) {
      exchange.frame = Buffer.allocUnsafe(SIZE_BYTES + size);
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
