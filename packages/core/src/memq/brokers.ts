import { parseBrokers, type Endpoint } from '@millrace/uri';
import { isRetriable, messageOf, MillraceError } from '../errors.js';
import { Connection, type ConnectionSettings } from './connection.js';
import type { MemqNotification } from './notification.js';
import type { MemqSettings } from './options.js';
import {
  decodeMetadata,
  decodeRead,
  decodeReply,
  metadataRequest,
  readRequest,
  STATUS,
  type Reply,
  type TopicMetadata,
} from './protocol.js';

/** A reply's own fields, beside the object that it carries. */
const REPLY_OVERHEAD_BYTES = 64 * 1024;

/** The brokers of one MemQ cluster. Each call tries them in turn, once. */
export class Brokers {
  private readonly idle = new Set<Connection>();
  /** Where this client starts in a list of brokers, so that clients do not all ask the same one. */
  private readonly turn = Math.random();
  /** Tried last, until they answer again. */
  private readonly failing = new Set<string>();
  #endpoint: Endpoint | undefined;
  readonly #settings: MemqSettings;

  constructor(
    settings: MemqSettings,
    private readonly closed: AbortSignal,
  ) {
    this.#settings = settings;
    closed.addEventListener('abort', () => {
      for (const connection of this.idle) connection.destroy(closed.reason);
    });
  }

  async endpoint(): Promise<Endpoint> {
    if (this.#endpoint) return this.#endpoint;
    const { brokers, ssl, sasl } = this.#settings;
    const found: Endpoint = typeof brokers === 'function' ? await brokers() : { brokers };
    return (this.#endpoint = {
      ssl: found.ssl ?? ssl,
      sasl: found.sasl ?? sasl,
      brokers: parseBrokers(found.brokers, 'The brokers option'),
    });
  }

  /** Of these topics, or of all. Gives none if one is unknown. */
  async metadata(...topics: string[]): Promise<TopicMetadata[]> {
    const { brokers } = await this.endpoint();
    try {
      return await this.askAny(
        brokers,
        metadataRequest(...topics),
        this.closed,
        ({ status, body }) => {
          if (status === STATUS.noTopic) return [];
          return status === STATUS.ok ? decodeMetadata(body) : undefined;
        },
      );
    } catch (error) {
      this.#endpoint = undefined;
      throw error;
    }
  }

  /** Null if the object is gone. */
  read(
    { name, readBrokers }: TopicMetadata,
    notification: MemqNotification,
    signal: AbortSignal,
  ): Promise<Buffer | null> {
    if (readBrokers.length === 0) {
      throw new MillraceError(
        'NO_READ_BROKER',
        `No MemQ broker serves reads of ${name}. Give MemqTransport a fetchObject function.`,
      );
    }
    const first = Math.floor(this.turn * readBrokers.length);
    return this.askAny(
      [...readBrokers.slice(first), ...readBrokers.slice(0, first)],
      readRequest(name, JSON.stringify(notification)),
      signal,
      ({ status, body }) => {
        if (status === STATUS.noData) return null;
        return status === STATUS.ok ? decodeRead(body) : undefined;
      },
    );
  }

  /** `decode` gives nothing for a reply that is a refusal. */
  private async askAny<T>(
    addresses: readonly string[],
    request: Buffer,
    signal: AbortSignal,
    decode: (reply: Reply) => T | undefined,
  ): Promise<T> {
    let failure: unknown;
    for (const address of addresses.toSorted(
      (a, b) => Number(this.failing.has(a)) - Number(this.failing.has(b)),
    )) {
      try {
        const reply = decodeReply(await this.exchange(address, request, signal));
        const answer = decode(reply);
        if (answer === undefined) throw refusal(address, reply);
        this.failing.delete(address);
        return answer;
      } catch (error) {
        failure = error instanceof RangeError ? unreadable(address, error) : error;
        if (!isRetriable(failure)) break;
        this.failing.add(address);
      }
    }
    throw failure;
  }

  private async exchange(address: string, request: Buffer, signal: AbortSignal): Promise<Buffer> {
    const settings = await this.connectionSettings();
    signal.throwIfAborted();
    const connection = this.takeIdle(address) ?? new Connection(address, settings);
    const onAbort = (): void => connection.destroy(signal.reason);
    signal.addEventListener('abort', onAbort);
    try {
      const frame = await connection.send(request);
      if (this.closed.aborted) connection.destroy(undefined);
      else this.idle.add(connection);
      return frame;
    } finally {
      signal.removeEventListener('abort', onAbort);
    }
  }

  /** One that is not taken for `requestTimeoutMs` closes by itself. */
  private takeIdle(address: string): Connection | undefined {
    for (const connection of this.idle) {
      if (connection.usable && connection.address !== address) continue;
      this.idle.delete(connection);
      if (connection.usable) return connection;
    }
    return undefined;
  }

  private async connectionSettings(): Promise<ConnectionSettings> {
    const { connectionTimeoutMs, requestTimeoutMs, maxObjectBytes } = this.#settings;
    const { ssl } = await this.endpoint();
    return {
      ssl,
      connectionTimeoutMs,
      requestTimeoutMs,
      maxReplyBytes: maxObjectBytes + REPLY_OVERHEAD_BYTES,
    };
  }
}

function refusal(address: string, { status, error }: Reply): MillraceError {
  const message = `The MemQ broker ${address} answered ${status} ${JSON.stringify(error.slice(0, 200))}.`;
  if (status === STATUS.unauthorized) {
    return new MillraceError('NOT_AUTHORIZED', `${message} Grant this client READ on the topic.`);
  }
  return new MillraceError('BROKER_REFUSED', `${message} Check its log.`, {
    retriable: status !== STATUS.badRequest,
  });
}

function unreadable(address: string, cause: unknown): MillraceError {
  const message = `${address} sent a reply that cannot be read: ${messageOf(cause)}. Check that it is a MemQ broker.`;
  return new MillraceError('BAD_REPLY', message, { cause, retriable: true });
}
