import type { Socket } from 'node:net';
import { MillraceError } from '../../errors.js';
import { createSession, type Session } from '../kafkajs-internals.js';
import type { KafkaEndpoint } from '../options.js';
import { ApiVersions, type Api } from '../protocol/apis.js';
import { accepted } from '../protocol/broker-errors.js';
import type { Dialect } from '../protocol/wire.js';
import {
  badReply,
  silent,
  socketFailure,
  tlsFailure,
  unreachable,
  type Circumstances,
  type Stage,
} from './connection-errors.js';
import { FrameReader } from './frame-reader.js';
import { decodeReply, encodeRequest, negotiate, opaqueApi, type VersionRanges } from './framing.js';
import { Login } from './login.js';
import { SilenceTimer } from './silence-timer.js';
import { openSocket, parseAddress } from './socket.js';

const MAX_GREETING_BYTES = 64 * 1024;
const MAX_REPLY_BYTES = 256 * 1024 * 1024;
const RENEW_AT_LIFETIME = 0.85;
const BACKSTOP_MS = 10 * 60_000;

export interface ConnectionSettings extends Omit<KafkaEndpoint, 'brokers'> {
  clientId: string;
  connectionTimeoutMs: number;
  requestTimeoutMs: number;
}

export interface ConnectionOwner {
  readonly hasWorked: boolean;
  onGreeted(roundTripMs: number): void;
  /** The connection has served its first request. */
  onServing(): void;
  /** Gives the error that its requests are to reject with. */
  onEnded(connection: Connection, error: MillraceError): MillraceError;
}

interface Call {
  api: Api<unknown, unknown>;
  request: unknown;
  silenceMs: number;
  resolve(reply: unknown): void;
  reject(error: unknown): void;
}

interface SentCall {
  call: Call;
  dialect: Dialect;
  correlationId: number;
}

/** One socket to one broker, used until its first fault. Requests go out and return in order. */
export class Connection {
  readonly address: string;
  /** Resolves once requests can be written. */
  readonly ready: Promise<void>;
  private readonly settings: ConnectionSettings;
  private readonly owner: ConnectionOwner;
  private readonly isRepeatable: boolean;
  private readonly clientId: Buffer;
  private readonly login: Login | undefined;
  private readonly silence = new SilenceTimer((waitedMs) => this.onSilence(waitedMs));
  private readonly held: Call[] = [];
  private readonly sent: SentCall[] = [];
  private socket: Socket | undefined;
  private session: Session | undefined;
  private versions: VersionRanges = new Map([[ApiVersions.key, { lowest: 0, highest: 0 }]]);
  private stage: Stage = 'dialing';
  private failure: MillraceError | undefined;
  private failOpening: (error: MillraceError) => void = () => undefined;
  private isHandshaking = true;
  private renewAt = Infinity;
  private throttle: NodeJS.Timeout | undefined;
  private nextCorrelationId = 0;

  constructor(
    address: string,
    settings: ConnectionSettings,
    owner: ConnectionOwner,
    isRepeatable: boolean,
  ) {
    this.isRepeatable = isRepeatable;
    this.address = address;
    this.settings = settings;
    this.owner = owner;
    this.clientId = Buffer.from(settings.clientId);
    this.login = settings.sasl && new Login(settings.sasl);
    this.ready = new Promise((resolve, reject) => {
      this.failOpening = reject;
      this.open().then(resolve, (error: unknown) => this.end(this.openingFailure(error)));
    });
    // Whoever sends hears of the failure from the request.
    this.ready.catch(() => undefined);
  }

  get isEnded(): boolean {
    return this.failure !== undefined;
  }

  get quietMs(): number {
    return this.silence.quietMs;
  }

  /** Ending it would cost little more than a new connection. */
  get isDispensable(): boolean {
    return !this.isHandshaking && (this.isRepeatable || this.sent.length + this.held.length === 0);
  }

  /** If its turn comes and the broker says nothing for `silenceMs`, the connection ends. */
  send<Request, Reply>(
    api: Api<Request, Reply>,
    request: Request,
    silenceMs: number,
  ): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.held.push({ api, request, silenceMs, resolve, reject });
      this.flush();
    });
  }

  /** Rejects all requests, and closes the socket without waiting for anything. */
  end(reason: MillraceError): void {
    if (this.failure) return;
    this.failure = reason;
    const error = (this.failure = this.owner.onEnded(this, reason));
    this.silence.stop();
    clearTimeout(this.throttle);
    // kafkajs clears its connect timer only on an error.
    this.socket?.destroy(error);
    this.failOpening(error);
    for (const { call } of this.sent.splice(0)) call.reject(error);
    for (const call of this.held.splice(0)) call.reject(error);
  }

  private async open(): Promise<void> {
    const { connectionTimeoutMs } = this.settings;
    this.session = await createSession({
      ...parseAddress(this.address),
      sasl: this.login?.sasl,
      // Ours fires first. That of kafkajs takes a stall of this process for a broker that is away.
      connectionTimeoutMs: BACKSTOP_MS,
      openSocket: (onConnect) => this.openSocket(onConnect),
      exchange: (key, version, body) => this.handshake(opaqueApi('SASL', key, version), body),
    });
    if (this.isEnded) return;
    this.silence.expect(connectionTimeoutMs);
    await this.session.connect();
    this.stage = 'greeting';
    const askedAt = performance.now();
    const { apis } = accepted(await this.handshake(ApiVersions, {}), 'list its versions');
    this.owner.onGreeted(performance.now() - askedAt);
    this.versions = new Map(apis.map((range) => [range.key, range]));
    this.stage = 'greeted';
    await this.authenticate();
  }

  private openingFailure(error: unknown): MillraceError {
    if (error instanceof MillraceError) return error;
    const { address, session, socket, settings } = this;
    if (session && !socket && settings.ssl) return tlsFailure(address, error);
    return unreachable(`${address} is unreachable (${String(error)}).`, error);
  }

  private openSocket(onConnect: () => void): Socket {
    const frames = new FrameReader(
      (length) => this.checkLength(length),
      (frame) => this.onFrame(frame),
    );
    const callback = (count: number, buffer: Uint8Array): boolean => {
      this.silence.heard();
      try {
        if (!this.isEnded) frames.received(count, buffer);
      } catch (error) {
        this.end(badReply(this.circumstances(), error));
      }
      return true;
    };
    const onread = { buffer: () => frames.nextBuffer(), callback };
    const onGone = (error?: Error): void => this.end(socketFailure(this.circumstances(), error));
    this.socket = openSocket(this.address, this.settings.ssl, onread, onConnect);
    return this.socket
      .on('lookup', () => this.silence.heard())
      .once('connect', () => {
        this.silence.heard();
        this.stage = this.settings.ssl ? 'securing' : 'greeting';
      })
      .on('error', onGone)
      .on('end', onGone)
      .on('close', () => onGone());
  }

  private async authenticate(): Promise<void> {
    const { login, session } = this;
    if (login && session) {
      this.isHandshaking = true;
      const startedAt = performance.now();
      this.awaitNext();
      try {
        const lifetimeMs = await session.authenticate(this.versions);
        this.renewAt = lifetimeMs > 0 ? startedAt + lifetimeMs * RENEW_AT_LIFETIME : Infinity;
      } catch (error) {
        // If the socket failed first, the connection has ended with that, and this is ignored.
        this.end(login.failure(this.address, error, this.owner.hasWorked));
        return;
      }
    }
    this.isHandshaking = false;
    this.awaitNext();
    // However short the new login is, what waited for it goes out.
    for (const call of this.held.splice(0)) this.write(call);
  }

  private handshake<Request, Reply>(api: Api<Request, Reply>, request: Request): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.write({ api, request, silenceMs: this.settings.connectionTimeoutMs, resolve, reject });
    });
  }

  private flush(): void {
    if (this.isHandshaking || this.throttle || this.held.length === 0) return;
    if (performance.now() < this.renewAt) for (const call of this.held.splice(0)) this.write(call);
    else if (this.sent.length === 0) void this.authenticate();
  }

  private write(call: Call): void {
    const { socket, clientId } = this;
    if (!socket) return call.reject(this.failure);
    try {
      const dialect = negotiate(call.api, this.versions, this.address);
      const correlationId = (this.nextCorrelationId = (this.nextCorrelationId + 1) | 0);
      const chunks = encodeRequest(call.api, dialect, { correlationId, clientId }, call.request);
      if (this.sent.push({ call, dialect, correlationId }) === 1) this.awaitNext();
      socket.cork();
      for (const chunk of chunks) socket.write(chunk);
      socket.uncork();
    } catch (error) {
      call.reject(error);
    }
  }

  private checkLength(length: number): void {
    const limit = this.stage === 'greeting' ? MAX_GREETING_BYTES : MAX_REPLY_BYTES;
    if (length < 4 || length > limit) throw new RangeError(`it claims a length of ${length} bytes`);
  }

  private onFrame(frame: Buffer): void {
    const [first] = this.sent;
    if (!first) throw new RangeError('nothing was asked');
    const reply = decodeReply(first.call.api, first.dialect, first.correlationId, frame);
    this.sent.shift();
    if (this.stage !== 'serving' && !this.isHandshaking) {
      this.stage = 'serving';
      this.owner.onServing();
    }
    const { throttleMs = 0 } = reply as { throttleMs?: number };
    if (throttleMs > 0) this.holdFor(throttleMs);
    this.awaitNext(Math.max(throttleMs, 0));
    first.call.resolve(reply);
    this.flush();
  }

  /** The broker reads nothing from us for that long. */
  private holdFor(throttleMs: number): void {
    clearTimeout(this.throttle);
    this.throttle = setTimeout(() => {
      this.throttle = undefined;
      this.flush();
    }, throttleMs);
  }

  private awaitNext(graceMs = 0): void {
    const [next] = this.sent;
    if (this.isEnded) return;
    if (next) this.silence.expect(next.call.silenceMs + graceMs);
    // Between the steps of a login, it is the user's provider that may hang.
    else if (this.isHandshaking) this.silence.expect(this.settings.requestTimeoutMs);
    else this.silence.relax();
  }

  private onSilence(waitedMs: number): void {
    const request = this.sent[0]?.call.api.name;
    if (request && !this.isHandshaking) return this.end(silent(this.address, request, waitedMs));
    let reason =
      this.stage === 'greeted' || this.stage === 'serving'
        ? 'the SASL provider gave no answer'
        : 'no connection';
    if (request) reason = `no answer to ${request}`;
    this.end(
      unreachable(`${this.address} is unreachable (${reason} in ${Math.round(waitedMs)} ms).`),
    );
  }

  private circumstances(): Circumstances {
    const { address, stage, settings, owner } = this;
    const uses = { usesTls: Boolean(settings.ssl), usesSasl: Boolean(settings.sasl) };
    return { address, stage, hasWorked: owner.hasWorked, ...uses };
  }
}
