import type { Position } from '../../transport/transport.js';
import type { Leader } from '../cluster.js';

/** Where a partition is fetched from: its leader, or for a while a nearer replica. */
export interface Source {
  readonly leader: Leader;
  readonly address: string;
  readonly expiresAt: number;
}

/** A reader's place in one partition. A seek makes a new one, which disowns all work on the old. */
export class Cursor {
  readonly topic: string;
  readonly partition: number;
  /** The next offset to fetch, which runs ahead of what is delivered. */
  offset: number;
  /** Of the record before `offset`, or -1. */
  leaderEpoch: number;
  /** Empty until it is given, or records are read under it. */
  topicId: string;
  source: Source | undefined;
  isPaused = false;
  /** Nothing more of it is delivered. */
  isDropped = false;
  /** Nothing more of it is fetched. */
  isHalted = false;
  /** It is being located, or waits to be. */
  isAside = false;
  /** Records are, or may be, waiting. */
  isBehind = true;
  isOutOfRange = false;
  /** The offset at which a long poll watches it, or -1. */
  polledAt = -1;
  /** Those served longest ago are asked for first. */
  servedTurn = 0;
  attempt = 1;
  /** How many times running the cluster has said something that may only be stale news. */
  doubts = 0;
  deliveredSincePauseBytes = 0;

  constructor(position: Position & { readonly topicId?: string }) {
    this.topic = position.topic;
    this.partition = position.partition;
    this.offset = position.offset;
    this.leaderEpoch = position.leaderEpoch ?? -1;
    this.topicId = position.topicId ?? '';
  }
}
