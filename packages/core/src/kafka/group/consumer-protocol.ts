// What members tell one another through the coordinator, as every Kafka client writes it. Each
// message starts with a version, and later versions only add fields at the end.

import type { TopicPartition } from '../../records/message.js';
import type { Subscriber } from '../../transport/assignors.js';
import type { Assignor } from '../../transport/transport.js';
import { MillraceError } from '../../errors.js';
import {
  array,
  bytes,
  int16,
  int32,
  since,
  string,
  struct,
  structs,
  type Field,
} from '../protocol/schema.js';
import { byTopic, type TopicList } from '../protocol/topic-lists.js';
import { WireReader, WireWriter } from '../protocol/wire.js';

const partitionLists = structs({ topic: string, partitions: array(int32) });

const SUBSCRIPTION_VERSION = 2;
const subscriptionLayout = struct({
  topics: array(string),
  userData: bytes,
  owned: since(1, partitionLists, []),
  generation: since(2, int32, -1),
});

const assignmentLayout = struct({ assigned: partitionLists, userData: bytes });

// Our leader adds to each assignment the partition counts that it worked from, so that any member
// can tell when they are out of date.
const BASIS_TAG = Buffer.from('millrace');
const basisLayout = structs({ topic: string, partitionCount: int32 });

export type Subscription = Omit<Subscriber, 'memberId' | 'instanceId'>;
export type PartitionCounts = ReadonlyMap<string, number>;

export interface MemberAssignment {
  assigned: TopicPartition[];
  /** Missing if another client led the group. */
  basis?: PartitionCounts;
}

export function encodeSubscription(assignor: Assignor, subscription: Subscription): Buffer {
  const { topics, generation } = subscription;
  // Java before 3.4 looks for the generation here.
  const userData = Buffer.alloc(assignor === 'cooperative-sticky' ? 4 : 0);
  if (userData.length > 0) userData.writeInt32BE(generation);
  const owned = toLists(subscription.owned);
  return encode(subscriptionLayout, SUBSCRIPTION_VERSION, { topics, userData, owned, generation });
}

export function decodeSubscription(message: Buffer): Subscription {
  const { topics, userData, owned, generation } = decode(subscriptionLayout, message);
  // Older Java clients and librdkafka both end their user data with the generation.
  const isInUserData = generation < 0 && userData.length >= 4;
  return {
    topics,
    owned: fromLists(owned),
    generation: isInUserData ? userData.readInt32BE(userData.length - 4) : generation,
  };
}

export function encodeAssignment(
  assigned: readonly TopicPartition[],
  basis: PartitionCounts,
): Buffer {
  const counts = Array.from(basis, ([topic, partitionCount]) => ({ topic, partitionCount }));
  const userData = Buffer.concat([BASIS_TAG, encode(basisLayout, 0, counts)]);
  return encode(assignmentLayout, 0, { assigned: toLists(assigned), userData });
}

export function decodeAssignment(message: Buffer): MemberAssignment {
  // kafkajs sends nothing at all to a member that gets no partition.
  if (message.length === 0) return { assigned: [] };
  const { assigned, userData } = decode(assignmentLayout, message);
  if (userData.indexOf(BASIS_TAG) !== 0) return { assigned: fromLists(assigned) };
  const counts = decode(basisLayout, userData.subarray(BASIS_TAG.length));
  const basis = new Map(counts.map(({ topic, partitionCount }) => [topic, partitionCount]));
  return { assigned: fromLists(assigned), basis };
}

function toLists(partitions: readonly TopicPartition[]): TopicList<number>[] {
  return byTopic(partitions, ({ partition }) => partition);
}

function fromLists(lists: readonly TopicList<number>[]): TopicPartition[] {
  return lists.flatMap(({ topic, partitions }) =>
    partitions.map((partition) => ({ topic, partition })),
  );
}

function encode<Value>(layout: Field<Value>, version: number, value: Value): Buffer {
  const writer = new WireWriter({ version, flexible: false });
  int16.write(writer, version);
  layout.write(writer, value);
  return Buffer.concat(writer.finish());
}

function decode<Value>(layout: Field<Value>, message: Buffer): Value {
  try {
    const dialect = { version: message.readInt16BE(0), flexible: false };
    return layout.read(new WireReader(message.subarray(2), dialect));
  } catch (cause) {
    const text =
      "A member of the group does not speak Kafka's consumer protocol. Use another groupId.";
    throw new MillraceError('INCONSISTENT_ASSIGNORS', text, { cause });
  }
}
