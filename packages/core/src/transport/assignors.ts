import { partitionKey, type TopicPartition } from '../records/message.js';
import type { Assignor } from './transport.js';

export const ASSIGNORS: readonly Assignor[] = [
  'cooperative-sticky',
  'range',
  'roundrobin',
  'RoundRobinAssigner',
];

/** A member of a group, as it presents itself at a rebalance. */
export interface Subscriber {
  readonly memberId: string;
  readonly instanceId?: string;
  readonly topics: readonly string[];
  /** What it still holds. An eager member has given up all. */
  readonly owned: readonly TopicPartition[];
  /** The generation in which it held them. Of two claims, the later one counts. */
  readonly generation: number;
}

/** Partitions by member id, with an entry for every member. */
export type Assignment = Map<string, TopicPartition[]>;

/** Whether a member that offers these keeps its partitions during a rebalance. */
export function isCooperative(assignors: readonly Assignor[]): boolean {
  return assignors.every((assignor) => assignor === 'cooperative-sticky');
}

/**
 * Shares out the partitions of the topics that exist. `'cooperative-sticky'` gives a partition that
 * must move to nobody: its owner revokes it and rejoins, and the next rebalance hands it on.
 */
export function assignPartitions(
  assignor: Assignor,
  subscribers: readonly Subscriber[],
  partitionCounts: ReadonlyMap<string, number>,
): Assignment {
  const members = subscribers.toSorted(byStableName).map((member) => new Share(member));
  const topics = [...partitionCounts.keys()].sort().flatMap((name): Topic[] => {
    const readers = members.filter((member) => member.topics.has(name));
    return readers.length > 0 ? [{ name, count: partitionCounts.get(name) ?? 0, readers }] : [];
  });
  if (assignor === 'cooperative-sticky') assignSticky(members, topics);
  else if (assignor === 'range') assignRanges(topics);
  else assignInTurn(members, topics);
  return new Map(members.map((member) => [member.subscriber.memberId, member.partitions()]));
}

interface Topic {
  name: string;
  count: number;
  readers: Share[];
}

/** What one member has been given so far. */
class Share {
  readonly subscriber: Subscriber;
  readonly topics: ReadonlySet<string>;
  readonly held = new Map<Topic, number[]>();
  load = 0;

  constructor(subscriber: Subscriber) {
    this.subscriber = subscriber;
    this.topics = new Set(subscriber.topics);
  }

  add(topic: Topic, partition: number): void {
    const held = this.held.get(topic);
    if (held) held.push(partition);
    else this.held.set(topic, [partition]);
    this.load++;
  }

  partitions(): TopicPartition[] {
    return [...this.held]
      .flatMap(([{ name }, held]) => held.map((partition) => ({ topic: name, partition })))
      .sort((a, b) => compare(a.topic, b.topic) || a.partition - b.partition);
  }
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

// Static members come first and by instance id, as in Java, so that a restart moves nothing.
function byStableName(a: Subscriber, b: Subscriber): number {
  return (
    Number(a.instanceId === undefined) - Number(b.instanceId === undefined) ||
    compare(a.instanceId ?? a.memberId, b.instanceId ?? b.memberId)
  );
}

function assignRanges(topics: Topic[]): void {
  for (const topic of topics) {
    const { count, readers } = topic;
    let partition = 0;
    readers.forEach((reader, index) => {
      const end = partition + Math.ceil((count - partition) / (readers.length - index));
      while (partition < end) reader.add(topic, partition++);
    });
  }
}

function assignInTurn(members: Share[], topics: Topic[]): void {
  let turn = 0;
  for (const topic of topics) {
    for (let partition = 0; partition < topic.count; turn++) {
      const member = members[turn % members.length];
      if (member?.topics.has(topic.name)) member.add(topic, partition++);
    }
  }
}

function assignSticky(members: Share[], topics: Topic[]): void {
  const claims = latestClaims(members);
  const claimants = (topic: Topic, partition: number): Share[] =>
    claims.get(partitionKey({ topic: topic.name, partition })) ?? [];

  const free: [Topic, number][] = [];
  // Topics with few readers go first, as they leave the least choice.
  for (const topic of topics.toSorted((a, b) => a.readers.length - b.readers.length)) {
    for (let partition = 0; partition < topic.count; partition++) {
      const [owner] = claimants(topic, partition);
      if (owner?.topics.has(topic.name)) owner.add(topic, partition);
      else free.push([topic, partition]);
    }
  }
  for (const [topic, partition] of free) lightest(topic.readers).add(topic, partition);
  while (moveOne(members));

  for (const member of members) {
    for (const [topic, held] of member.held) {
      const isClear = (partition: number): boolean =>
        claimants(topic, partition).every((claimant) => claimant === member);
      member.held.set(topic, held.filter(isClear));
    }
  }
}

/** By partition, the members that claim it in the latest generation: one, unless a peer errs. */
function latestClaims(members: Share[]): Map<string, Share[]> {
  const claims = new Map<string, Share[]>();
  for (const member of members) {
    const { owned, generation } = member.subscriber;
    for (const key of owned.map(partitionKey)) {
      const rivals = claims.get(key) ?? [];
      const latest = rivals[0]?.subscriber.generation ?? -Infinity;
      if (generation > latest) claims.set(key, [member]);
      else if (generation === latest) rivals.push(member);
    }
  }
  return claims;
}

function lightest(members: Share[]): Share {
  return members.reduce((best, member) => (member.load < best.load ? member : best));
}

/** Takes from the fullest member that can give, so that no more partitions move than must. */
function moveOne(members: Share[]): boolean {
  const lowestLoad = members.length > 0 ? lightest(members).load : 0;
  const givers = members.filter((member) => member.load > lowestLoad + 1);
  for (const giver of givers.sort((a, b) => b.load - a.load)) {
    // From its largest holding first, which spreads each topic over the members.
    for (const [topic, held] of [...giver.held].sort((a, b) => b[1].length - a[1].length)) {
      const taker = lightest(topic.readers);
      const partition = taker.load + 1 < giver.load ? held.pop() : undefined;
      if (partition === undefined) continue;
      giver.load--;
      taker.add(topic, partition);
      return true;
    }
  }
  return false;
}
