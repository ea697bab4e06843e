import type { IncomingMessage, Server } from 'node:http';
import type { PscProducer } from '@millrace/core';
import type { QueryEngine } from '../engine/query-engine.js';
import type { Conditions } from '../language/query.js';

export interface AccessRequest {
  /** `'create'` is a POST of a query, `'read'` a GET of its result, `'watch'` a WebSocket. */
  action: 'create' | 'read' | 'watch' | 'import';
  topic: string;
  request: IncomingMessage;
}

/** True allows. A filter allows, and narrows the query to the records that meet it. */
export type AccessDecision = boolean | { filter: Conditions };

export interface QueryServerOptions {
  engine: QueryEngine;
  /** The topic of requests that name none. */
  topic?: string;
  /** More topics, which a request names by `?topic=`. No others can be read. */
  topics?: readonly string[];
  /** Asked on every request and upgrade. Without it, only this machine is served, through no proxy. */
  authorize?: (access: AccessRequest) => AccessDecision | Promise<AccessDecision>;
  /** Default 0, a free one. */
  port?: number;
  /** Default `127.0.0.1`. */
  host?: string;
  /** Your own server to answer on, in place of `port` and `host`. Other paths stay yours. */
  server?: Server;
  /** What comes before `/rest` and `/ws`, such as `/kappa`. */
  basePath?: string;
  /** Where clients reach the base path through a proxy, such as `https://example.com/kappa`. */
  publicUrl?: string;
  /** Takes that from `X-Forwarded-Proto`, `-Host` and `-Prefix`, which your proxy must set. */
  trustProxy?: boolean;
  /** Origins, beside the server's own, whose pages may call it. */
  allowedOrigins?: readonly string[];
  /** Turns on `POST /rest/import`, which sends each object's JSON text with this producer. */
  importWith?: Pick<PscProducer, 'sendBatch'>;
  /** A larger body is refused with `BODY_TOO_LARGE`. Default 1 MiB. */
  maxBodyBytes?: number;
  /** More WebSockets are refused with `TOO_MANY_SOCKETS`. Default 10,000. */
  maxSockets?: number;
  /** How long a posted query runs if nobody opens it. Its URL works later too. Default 30 s. */
  unopenedTimeoutMs?: number;
  /** A socket that has not answered a ping by the next one is dropped. Default 30 s. */
  pingIntervalMs?: number;
  /** Told of errors whose details clients are not shown, such as from `authorize`. Must not throw. */
  onError?: (error: unknown) => void;
}
