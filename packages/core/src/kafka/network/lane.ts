import { hasCode } from '../../errors.js';
import type { Api } from '../protocol/apis.js';
import { closedError } from './connection-errors.js';
import type { Connection } from './connection.js';
import type { Dialer } from './dialer.js';

/** Short enough that a hung connection is replaced well within five seconds. */
export const BASE_PATIENCE_MS = 3000;

/**
 * A connection to each broker, for one kind of traffic. A broker serves a connection's requests
 * one by one, so what must not wait behind a long poll or a join has a lane of its own.
 */
export class Lane {
  private readonly dialer: Dialer;
  private readonly isRepeatable: boolean;
  private readonly connections = new Map<string, Connection>();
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

  /** `waitMs` is how long the request asks the broker to hold it. */
  async send<Request, Reply>(
    address: string,
    api: Api<Request, Reply>,
    request: Request,
    waitMs = 0,
  ): Promise<Reply> {
    const learnedMs = this.patienceMs.get(address) ?? BASE_PATIENCE_MS;
    const patienceMs = Math.min(learnedMs, this.dialer.settings.requestTimeoutMs);
    const startedAt = performance.now();
    try {
      const reply = await this.connection(address).send(api, request, waitMs + patienceMs);
      if (performance.now() - startedAt < BASE_PATIENCE_MS / 2) this.patienceMs.delete(address);
      return reply;
    } catch (error) {
      if (hasCode(error, 'REQUEST_TIMEOUT')) {
        // A broker that greets us and then is silent again is slow, not hung, and gets more time.
        this.patienceMs.set(address, patienceMs * 2);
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
