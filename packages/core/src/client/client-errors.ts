import { MillraceError, type MillraceErrorOptions } from '../errors.js';
import type { Route, Router } from '../routing/router.js';

export interface RecordPosition {
  readonly topic: string;
  readonly partition: number;
  readonly offset: number;
}

/** A consumer cannot get past this position. To skip a bad record, `seek` to `resumeOffset`. */
export class RecordError extends MillraceError implements RecordPosition {
  override readonly name = 'RecordError';
  readonly topic: string;
  readonly partition: number;
  readonly offset: number;
  /** Where reading could go on, if that is known. */
  readonly resumeOffset: number | undefined;

  constructor(
    code: string,
    message: string,
    position: RecordPosition,
    options: MillraceErrorOptions & { resumeOffset?: number },
  ) {
    super(code, message, options);
    this.topic = position.topic;
    this.partition = position.partition;
    this.offset = position.offset;
    this.resumeOffset = options.resumeOffset;
  }
}

export function closedError(client: string): MillraceError {
  return new MillraceError('CLOSED', `This ${client} is closed. Make a new one.`);
}

/** Routes a name that has to be a topic's, not a cluster's. */
export function routeTopic(router: Router, name: string): Route {
  const route = typeof name === 'string' ? router.route(name) : undefined;
  if (route?.topic) return route;
  throw new MillraceError(
    'INVALID_TOPIC',
    `Expected a topic's name or URI, but got ${route ? `the cluster ${name}` : typeof name}.`,
  );
}
