import { hasCode } from '../../errors.js';
import type { Api } from '../protocol/apis.js';
import { closedError } from './connection-errors.js';
import type { Connection } from './connection.js';
import type { Dialer } from './dialer.js';

/** Short enough that a hung connection is replaced well within five seconds. */
export const BASE_PATIENCE_MS = 3000;
const LARGE_REQUEST_BYTES = 128 * 1024;
const MIB = 1024 * 1024;

/** What may keep a broker silent, although nothing is wrong. */
interface Delays {
  /** How long the broker may hold the request. */
  waitMs?: number;
  uploadBytes?: number;
}

/**
 * A connection to each broker, for one kind of traffic. A broker serves a connection's requests
 * one by one, so what must not wait behind a long poll or a join has a lane of its own.
 */
export class Lane {
  private readonly dialer: Dialer;
  private readonly isRepeatable: boolean;
  private readonly connections = new Map<string, Connection>();
  /** By broker and kind of request, as a quick answer to one kind says nothing of another. */
  private readonly patienceMs = new Map<string, number>();
  private isClosed = false;

  /** `isRepeatable`: its requests may be cut short on suspicion, as asking again does no harm. */
  constructor(dialer: Dialer, { isRepeatable = false } = {}) {
    this.isRepeatable = isRepeatable;
    this.dialer = dialer;
  }

  connection(address: string): Connection {
    if (this.isClosed) throw closedError();
    const open = this.connections.get(address);
    if (open && !open.isEnded) return open;
    for (const [other, { isEnded }] of this.connections)
      if (isEnded) this.connections.delete(other);
    const connection = this.dialer.dial(address, this.isRepeatable);
    this.connections.set(address, connection);
    return connection;
  }

  async send<Request, Reply>(
    address: string,
    api: Api<Request, Reply>,
    request: Request,
    { waitMs = 0, uploadBytes = 0 }: Delays = {},
  ): Promise<Reply> {
    const kind = `${address} ${api.name} ${uploadBytes >= LARGE_REQUEST_BYTES}`;
    const learnedMs = this.patienceMs.get(kind);
    const patienceMs = Math.min(
      learnedMs ?? BASE_PATIENCE_MS,
      this.dialer.settings.requestTimeoutMs,
    );
    // An upload over a thin link is silence too, and lasts longer the larger it is.
    const scale = learnedMs === undefined ? 1 : Math.max(uploadBytes / MIB, 1);
    const startedAt = performance.now();
    try {
      const reply = await this.connection(address).send(api, request, waitMs + patienceMs * scale);
      if (performance.now() - startedAt < BASE_PATIENCE_MS / 2) this.patienceMs.delete(kind);
      return reply;
    } catch (error) {
      if (hasCode(error, 'REQUEST_TIMEOUT')) {
        // A broker that greets us and then is silent again is slow, not hung, and gets more time.
        this.patienceMs.set(kind, patienceMs * 2);
        this.dialer.onHang(address);
      }
      throw error;
    }
  }

  /** Ends its connections. The next request opens a new one. */
  hangUp(): void {
    for (const connection of this.connections.values()) connection.end(closedError());
    this.connections.clear();
  }

  close(): void {
    this.isClosed = true;
    this.hangUp();
  }
}
