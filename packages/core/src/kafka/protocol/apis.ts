// The requests that we send and their replies, field by field in wire order.

import { errorCode as error } from './broker-errors.js';
import {
  array,
  between,
  bigint64,
  boolean,
  bytes,
  fixed,
  int16,
  int32,
  int64,
  int8,
  mapped,
  optionalArray,
  optionalString,
  since,
  string,
  struct,
  structs,
  uuid,
  type Field,
  type ValueOf,
} from './schema.js';
import type { Isolation } from '../../transport/transport.js';

export interface Api<Request, Reply> {
  readonly name: string;
  readonly key: number;
  /** The lowest and the highest that we speak. */
  readonly versions: readonly [number, number];
  readonly flexibleSince?: number;
  readonly request: Field<Request>;
  readonly reply: Field<Reply>;
}

export type RequestOf<Of extends { request: unknown }> = ValueOf<Of['request']>;
export type ReplyOf<Of extends { reply: unknown }> = ValueOf<Of['reply']>;

function api<Request, Reply>(definition: Api<Request, Reply>): Api<Request, Reply> {
  return definition;
}

const isolation = mapped(
  int8,
  (level): Isolation => (level === 1 ? 'read_committed' : 'read_uncommitted'),
  (name) => (name === 'read_uncommitted' ? 0 : 1),
);
const notAReplica = fixed(int32, -1);
const unusedInt32 = fixed(int32, 0);
const unusedNodes = fixed(array(int32), []);
const producer = { producerId: bigint64, producerEpoch: int16 };
const partitionLists = structs({ topic: string, partitions: array(int32) });
const partitionErrors = structs({
  topic: string,
  partitions: structs({ partition: int32, error }),
});
const outcome = struct({ throttleMs: int32, error });

export const ApiVersions = api({
  name: 'ApiVersions',
  key: 18,
  versions: [0, 0],
  request: struct({}),
  reply: struct({ error, apis: structs({ key: int16, lowest: int16, highest: int16 }) }),
});

export const Metadata = api({
  name: 'Metadata',
  key: 3,
  versions: [4, 12],
  flexibleSince: 9,
  request: struct({
    topics: optionalArray(struct({ topicId: since(10, fixed(uuid, '')), topic: string })),
    createTopics: fixed(boolean, false),
    listClusterRights: between(8, 10, fixed(boolean, false)),
    listTopicRights: since(8, fixed(boolean, false)),
  }),
  reply: struct({
    throttleMs: int32,
    brokers: structs({ nodeId: int32, host: string, port: int32, rack: optionalString }),
    clusterId: optionalString,
    controllerId: unusedInt32,
    topics: structs({
      error,
      topic: string,
      topicId: since(10, uuid, ''),
      isInternal: boolean,
      partitions: structs({
        error,
        partition: int32,
        leaderId: int32,
        leaderEpoch: since(7, int32, -1),
        replicas: unusedNodes,
        inSyncReplicas: unusedNodes,
        offlineReplicas: since(5, unusedNodes),
      }),
      rights: since(8, unusedInt32),
    }),
    rights: between(8, 10, unusedInt32),
  }),
});

const fetchTopic = { topic: between(0, 12, string, ''), topicId: since(13, uuid, '') };

export const Fetch = api({
  name: 'Fetch',
  key: 1,
  versions: [4, 13],
  flexibleSince: 12,
  request: struct({
    replicaId: notAReplica,
    maxWaitMs: int32,
    minBytes: fixed(int32, 1),
    maxBytes: int32,
    isolation,
    sessionId: since(7, fixed(int32, 0)),
    sessionEpoch: since(7, fixed(int32, -1)),
    topics: structs({
      ...fetchTopic,
      partitions: structs({
        partition: int32,
        currentLeaderEpoch: since(9, int32),
        offset: int64,
        lastFetchedEpoch: since(12, fixed(int32, -1)),
        logStartOffset: since(5, fixed(int64, -1)),
        maxBytes: int32,
      }),
    }),
    forgottenTopics: since(7, fixed(array(int32), [])),
    rack: since(11, string),
  }),
  reply: struct({
    throttleMs: int32,
    error: since(7, error),
    sessionId: since(7, unusedInt32),
    topics: structs({
      ...fetchTopic,
      partitions: structs({
        partition: int32,
        error,
        highWatermark: int64,
        lastStableOffset: int64,
        logStartOffset: since(5, fixed(int64, -1)),
        aborted: structs({ producerId: bigint64, firstOffset: int64 }),
        preferredReplica: since(11, int32, -1),
        records: bytes,
      }),
    }),
  }),
});

// From version 12 a transaction's partitions are added by the broker, under other rules.
export const Produce = api({
  name: 'Produce',
  key: 0,
  versions: [3, 9],
  flexibleSince: 9,
  request: struct({
    transactionalId: optionalString,
    acks: int16,
    timeoutMs: int32,
    topics: structs({ topic: string, partitions: structs({ partition: int32, records: bytes }) }),
  }),
  reply: struct({
    topics: structs({
      topic: string,
      partitions: structs({
        partition: int32,
        error,
        baseOffset: int64,
        logAppendTime: int64,
        logStartOffset: since(5, fixed(int64, -1)),
        recordErrors: since(8, fixed(structs({ index: int32, detail: optionalString }), [])),
        detail: since(8, optionalString),
      }),
    }),
    throttleMs: int32,
  }),
});

export const ListOffsets = api({
  name: 'ListOffsets',
  key: 2,
  versions: [2, 5],
  request: struct({
    replicaId: notAReplica,
    isolation,
    topics: structs({
      topic: string,
      partitions: structs({
        partition: int32,
        currentLeaderEpoch: since(4, int32),
        timestamp: int64,
      }),
    }),
  }),
  reply: struct({
    throttleMs: int32,
    topics: structs({
      topic: string,
      partitions: structs({
        partition: int32,
        error,
        timestamp: int64,
        offset: int64,
        leaderEpoch: since(4, unusedInt32),
      }),
    }),
  }),
});

export const OffsetForLeaderEpoch = api({
  name: 'OffsetForLeaderEpoch',
  key: 23,
  versions: [3, 3],
  request: struct({
    replicaId: notAReplica,
    topics: structs({
      topic: string,
      partitions: structs({ partition: int32, currentLeaderEpoch: int32, leaderEpoch: int32 }),
    }),
  }),
  reply: struct({
    throttleMs: int32,
    topics: structs({
      topic: string,
      partitions: structs({ error, partition: int32, leaderEpoch: int32, endOffset: int64 }),
    }),
  }),
});

export const FindCoordinator = api({
  name: 'FindCoordinator',
  key: 10,
  versions: [1, 2],
  request: struct({ key: string, isTransaction: boolean }),
  reply: struct({
    throttleMs: int32,
    error,
    detail: optionalString,
    nodeId: int32,
    host: string,
    port: int32,
  }),
});

export const JoinGroup = api({
  name: 'JoinGroup',
  key: 11,
  versions: [2, 5],
  request: struct({
    groupId: string,
    sessionTimeoutMs: int32,
    rebalanceTimeoutMs: int32,
    memberId: string,
    instanceId: since(5, optionalString),
    protocolType: fixed(string, 'consumer'),
    protocols: structs({ assignor: string, subscription: bytes }),
  }),
  reply: struct({
    throttleMs: int32,
    error,
    generation: int32,
    assignor: string,
    leaderId: string,
    memberId: string,
    members: structs({
      memberId: string,
      instanceId: since(5, optionalString),
      subscription: bytes,
    }),
  }),
});

function member(instanceIdSince: number) {
  const instanceId = since(instanceIdSince, optionalString);
  return { groupId: string, generation: int32, memberId: string, instanceId };
}

export const SyncGroup = api({
  name: 'SyncGroup',
  key: 14,
  versions: [1, 3],
  request: struct({ ...member(3), assignments: structs({ memberId: string, assignment: bytes }) }),
  reply: struct({ throttleMs: int32, error, assignment: bytes }),
});

export const Heartbeat = api({
  name: 'Heartbeat',
  key: 12,
  versions: [1, 3],
  request: struct(member(3)),
  reply: outcome,
});

export const LeaveGroup = api({
  name: 'LeaveGroup',
  key: 13,
  versions: [1, 2],
  request: struct({ groupId: string, memberId: string }),
  reply: outcome,
});

function commitLists(leaderEpochSince: number) {
  const leaderEpoch = since(leaderEpochSince, int32, -1);
  const partitions = structs({ partition: int32, offset: int64, leaderEpoch, metadata: string });
  return structs({ topic: string, partitions });
}

export const OffsetCommit = api({
  name: 'OffsetCommit',
  key: 8,
  versions: [3, 7],
  request: struct({
    ...member(7),
    retentionMs: between(2, 4, fixed(int64, -1)),
    topics: commitLists(6),
  }),
  reply: struct({ throttleMs: int32, topics: partitionErrors }),
});

export const OffsetFetch = api({
  name: 'OffsetFetch',
  key: 9,
  versions: [3, 7],
  flexibleSince: 6,
  request: struct({
    groupId: string,
    topics: partitionLists,
    awaitTransactions: since(7, fixed(boolean, true)),
  }),
  reply: struct({
    throttleMs: int32,
    topics: structs({
      topic: string,
      partitions: structs({
        partition: int32,
        offset: int64,
        leaderEpoch: since(5, int32, -1),
        metadata: string,
        error,
      }),
    }),
    error,
  }),
});

export const InitProducerId = api({
  name: 'InitProducerId',
  key: 22,
  versions: [0, 4],
  flexibleSince: 2,
  request: struct({
    transactionalId: optionalString,
    transactionTimeoutMs: int32,
    producerId: since(3, bigint64),
    producerEpoch: since(3, int16),
  }),
  reply: struct({ throttleMs: int32, error, ...producer }),
});

export const AddPartitionsToTxn = api({
  name: 'AddPartitionsToTxn',
  key: 24,
  versions: [0, 2],
  request: struct({ transactionalId: string, ...producer, topics: partitionLists }),
  reply: struct({ throttleMs: int32, topics: partitionErrors }),
});

export const AddOffsetsToTxn = api({
  name: 'AddOffsetsToTxn',
  key: 25,
  versions: [0, 2],
  request: struct({ transactionalId: string, ...producer, groupId: string }),
  reply: outcome,
});

export const TxnOffsetCommit = api({
  name: 'TxnOffsetCommit',
  key: 28,
  versions: [0, 3],
  flexibleSince: 3,
  request: struct({
    transactionalId: string,
    groupId: string,
    ...producer,
    generation: since(3, int32),
    memberId: since(3, string),
    instanceId: since(3, optionalString),
    topics: commitLists(2),
  }),
  reply: struct({ throttleMs: int32, topics: partitionErrors }),
});

export const EndTxn = api({
  name: 'EndTxn',
  key: 26,
  versions: [0, 2],
  request: struct({ transactionalId: string, ...producer, commit: boolean }),
  reply: outcome,
});
