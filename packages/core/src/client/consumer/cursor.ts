import type { TopicPartition } from '../../records/message.js';
import type { Commit, Position } from '../../transport/transport.js';
import type { Feed } from './feed.js';

/** No offset is known yet. */
export const UNKNOWN = -1;

/**
 * A commit's metadata is this tag, with its version, and then `<topic id>:<cluster id>`. Kafka takes
 * a commit for a topic that has been created again, where it would skip the new topic's first records.
 */
const COMMIT_TAG = 'millrace-consumer:1:';

/**
 * How far one owned partition has come: `finished <= position <= fetched`. Each is the offset of
 * the next record, and each epoch is that of the record before.
 */
export class Cursor implements TopicPartition {
  readonly feed: Feed;
  /** The plain name. */
  readonly topic: string;
  readonly partition: number;
  /** As the user names it. */
  readonly named: TopicPartition;
  topicId: string | undefined;
  clusterId = '';
  /** The topic of that id is gone, so the next seek is meant for its successor. */
  isTopicGone = false;

  fetched = UNKNOWN;
  /** What lies before it has been handed to the loop. */
  position = UNKNOWN;
  positionEpoch = UNKNOWN;
  /** What lies before it, the loop is done with. */
  finished = UNKNOWN;
  finishedEpoch = UNKNOWN;
  /** What `finished` was at the last commit. */
  committed = UNKNOWN;

  endOffset = UNKNOWN;
  /** Of the last record of the last batch that was taken up. */
  timestamp = UNKNOWN;
  /** The loop holds records of it. */
  inHand = false;
  /** It is on its way to another member, or has gone. */
  leaving = false;
  /** The user's `onAssigned` has yet to finish. */
  arriving = false;
  /** False from when its topic leaves the subscription, which is before the group takes it away. */
  wanted = true;
  owned = true;
  /** It was asked to start wherever the log does, so a start that has moved on is no loss. */
  atLogStart = false;
  /** Which of the feed's reads was under way at its last seek. */
  soughtDuringRead = UNKNOWN;
  /** Counts its jumps. An offset that was looked up before the latest one is stale. */
  jumps = 0;
  /** Settles once the latest jump has its offset. */
  located: Promise<void> = Promise.resolve();

  constructor(feed: Feed, { topic, partition }: TopicPartition, name: string) {
    this.feed = feed;
    this.topic = topic;
    this.partition = partition;
    this.named = { topic: name, partition };
  }

  get hasProgress(): boolean {
    return this.finished !== this.committed && this.finished !== UNKNOWN;
  }

  moveTo(offset: number, leaderEpoch = UNKNOWN): void {
    this.position = offset;
    this.positionEpoch = leaderEpoch;
    this.timestamp = UNKNOWN;
    this.finish();
  }

  finish(): void {
    this.finished = this.position;
    this.finishedEpoch = this.positionEpoch;
  }

  commitAt(offset: number, leaderEpoch?: number): Commit {
    const position = this.at(offset, leaderEpoch);
    if (!this.topicId) return position;
    return { ...position, metadata: `${COMMIT_TAG}${this.topicId}:${this.clusterId}` };
  }

  /** Which topic of this name a commit was made for. Mirroring tools copy a commit's metadata. */
  originOf({ metadata }: Commit): 'this topic' | 'earlier topic' | 'other cluster' {
    if (!this.topicId || !metadata?.startsWith(COMMIT_TAG)) return 'this topic';
    const [topicId, ...clusterId] = metadata.slice(COMMIT_TAG.length).split(':');
    if (clusterId.join(':') !== this.clusterId) return 'other cluster';
    return topicId === this.topicId ? 'this topic' : 'earlier topic';
  }

  /** The position at `offset`, in the transport's terms. */
  at(offset: number, leaderEpoch = UNKNOWN): Position {
    const { topic, partition } = this;
    return { topic, partition, offset, ...(leaderEpoch !== UNKNOWN && { leaderEpoch }) };
  }
}
