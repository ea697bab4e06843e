import { MillraceError } from '../../errors.js';
import { int16, mapped } from './schema.js';

/** Kafka's errors that pass with time, a new leader or a new coordinator. */
const PASSING = {
  UNKNOWN_SERVER_ERROR: -1,
  UNKNOWN_TOPIC_OR_PARTITION: 3,
  LEADER_NOT_AVAILABLE: 5,
  NOT_LEADER_OR_FOLLOWER: 6,
  REQUEST_TIMED_OUT: 7,
  BROKER_NOT_AVAILABLE: 8,
  REPLICA_NOT_AVAILABLE: 9,
  NETWORK_EXCEPTION: 13,
  COORDINATOR_LOAD_IN_PROGRESS: 14,
  COORDINATOR_NOT_AVAILABLE: 15,
  NOT_COORDINATOR: 16,
  NOT_ENOUGH_REPLICAS: 19,
  NOT_ENOUGH_REPLICAS_AFTER_APPEND: 20,
  CONCURRENT_TRANSACTIONS: 51,
  OPERATION_NOT_ATTEMPTED: 55,
  KAFKA_STORAGE_ERROR: 56,
  FETCH_SESSION_ID_NOT_FOUND: 70,
  INVALID_FETCH_SESSION_EPOCH: 71,
  LISTENER_NOT_FOUND: 72,
  FENCED_LEADER_EPOCH: 74,
  UNKNOWN_LEADER_EPOCH: 75,
  OFFSET_NOT_AVAILABLE: 78,
  UNSTABLE_OFFSET_COMMIT: 88,
  THROTTLING_QUOTA_EXCEEDED: 89,
  UNKNOWN_TOPIC_ID: 100,
  INCONSISTENT_TOPIC_ID: 103,
  FETCH_SESSION_TOPIC_ID_ERROR: 106,
} as const;

const LASTING = {
  OFFSET_OUT_OF_RANGE: 1,
  CORRUPT_MESSAGE: 2,
  MESSAGE_TOO_LARGE: 10,
  OFFSET_METADATA_TOO_LARGE: 12,
  INVALID_TOPIC_EXCEPTION: 17,
  RECORD_LIST_TOO_LARGE: 18,
  INVALID_REQUIRED_ACKS: 21,
  ILLEGAL_GENERATION: 22,
  INCONSISTENT_GROUP_PROTOCOL: 23,
  INVALID_GROUP_ID: 24,
  UNKNOWN_MEMBER_ID: 25,
  INVALID_SESSION_TIMEOUT: 26,
  REBALANCE_IN_PROGRESS: 27,
  INVALID_COMMIT_OFFSET_SIZE: 28,
  TOPIC_AUTHORIZATION_FAILED: 29,
  GROUP_AUTHORIZATION_FAILED: 30,
  CLUSTER_AUTHORIZATION_FAILED: 31,
  INVALID_TIMESTAMP: 32,
  UNSUPPORTED_VERSION: 35,
  INVALID_REQUEST: 42,
  UNSUPPORTED_FOR_MESSAGE_FORMAT: 43,
  POLICY_VIOLATION: 44,
  OUT_OF_ORDER_SEQUENCE_NUMBER: 45,
  DUPLICATE_SEQUENCE_NUMBER: 46,
  INVALID_PRODUCER_EPOCH: 47,
  INVALID_TXN_STATE: 48,
  INVALID_PRODUCER_ID_MAPPING: 49,
  INVALID_TRANSACTION_TIMEOUT: 50,
  TRANSACTIONAL_ID_AUTHORIZATION_FAILED: 53,
  UNKNOWN_PRODUCER_ID: 59,
  GROUP_ID_NOT_FOUND: 69,
  UNSUPPORTED_COMPRESSION_TYPE: 76,
  MEMBER_ID_REQUIRED: 79,
  GROUP_MAX_SIZE_REACHED: 81,
  FENCED_INSTANCE_ID: 82,
  INVALID_RECORD: 87,
  PRODUCER_FENCED: 90,
  TRANSACTION_ABORTABLE: 120,
} as const;

export type KafkaError = keyof typeof PASSING | keyof typeof LASTING | `error ${number}`;

const NUMBERS = new Map(Object.entries({ ...PASSING, ...LASTING }) as [KafkaError, number][]);
const NAMES = new Map([...NUMBERS].map(([name, number]) => [number, name]));

/** An error code by its name in Kafka, and nothing for success. */
export const errorCode = mapped(
  int16,
  (code): KafkaError | undefined => (code === 0 ? undefined : (NAMES.get(code) ?? `error ${code}`)),
  (name) => (name ? (NUMBERS.get(name) ?? -1) : 0),
);

type Meaning = readonly [code: string, remedy: string];

const NO_RIGHT: Meaning = ['NOT_AUTHORIZED', "Grant this client's principal the right."];
const TOO_LARGE: Meaning = [
  'RECORD_TOO_LARGE',
  "Send less, or raise the topic's max.message.bytes.",
];
const COMMIT_TOO_LARGE: Meaning = ['COMMIT_TOO_LARGE', 'Keep the metadata under 3,000 bytes.'];
const FENCED: Meaning = [
  'PRODUCER_FENCED',
  'Another producer took the transactional id, or the transaction timed out. Close this one.',
];

const MEANINGS: Partial<Record<KafkaError, Meaning>> = {
  TOPIC_AUTHORIZATION_FAILED: NO_RIGHT,
  GROUP_AUTHORIZATION_FAILED: NO_RIGHT,
  CLUSTER_AUTHORIZATION_FAILED: NO_RIGHT,
  TRANSACTIONAL_ID_AUTHORIZATION_FAILED: NO_RIGHT,
  MESSAGE_TOO_LARGE: TOO_LARGE,
  RECORD_LIST_TOO_LARGE: TOO_LARGE,
  OFFSET_METADATA_TOO_LARGE: COMMIT_TOO_LARGE,
  INVALID_COMMIT_OFFSET_SIZE: COMMIT_TOO_LARGE,
  INVALID_PRODUCER_EPOCH: FENCED,
  PRODUCER_FENCED: FENCED,
  INVALID_TOPIC_EXCEPTION: ['INVALID_TOPIC', "Check the topic's name."],
  INVALID_RECORD: ['INVALID_MESSAGE', 'A compacted topic, for one, needs a key on each record.'],
  INVALID_TIMESTAMP: ['INVALID_MESSAGE', 'A timestamp is outside the range that the topic takes.'],
  INVALID_GROUP_ID: ['INVALID_OPTION', 'Give a groupId that is not empty.'],
  INVALID_SESSION_TIMEOUT: [
    'INVALID_OPTION',
    "Keep sessionTimeoutMs within the broker's group.min.session.timeout.ms and its maximum.",
  ],
  INVALID_TRANSACTION_TIMEOUT: [
    'INVALID_OPTION',
    "Keep transactionTimeoutMs within the broker's transaction.max.timeout.ms.",
  ],
  INCONSISTENT_GROUP_PROTOCOL: [
    'INCONSISTENT_ASSIGNORS',
    "Offer an assignor that the group's members have: 'RoundRobinAssigner' for kafkajs.",
  ],
  FENCED_INSTANCE_ID: [
    'MEMBER_FENCED',
    'Another member has taken the instance id. Give each process its own.',
  ],
};

/** A broker's answer, with Kafka's own name for it. */
export class BrokerError extends MillraceError {
  readonly kafkaError: KafkaError;

  /** `action` completes "Kafka refused to". */
  constructor(kafkaError: KafkaError, action: string, detail?: string) {
    const retriable = Object.hasOwn(PASSING, kafkaError);
    const [code, remedy] =
      MEANINGS[kafkaError] ??
      (retriable
        ? ['BROKER_UNAVAILABLE', "If this lasts, check the cluster's health."]
        : ['BROKER_REFUSED', "The broker's log may say more."]);
    const reason = detail ? `${kafkaError}: ${detail}` : kafkaError;
    super(code, `Kafka refused to ${action} (${reason}). ${remedy}`, { retriable });
    this.kafkaError = kafkaError;
  }
}

export function isBrokerError(error: unknown, ...names: KafkaError[]): error is BrokerError {
  return error instanceof BrokerError && names.includes(error.kafkaError);
}

/** Returns a reply, or part of one, once it is known to be there and to hold no error. */
export function accepted<Reply extends { error?: KafkaError }>(
  reply: Reply | undefined,
  action: string,
): Reply {
  if (!reply) throw new BrokerError('UNKNOWN_SERVER_ERROR', action, 'its reply left this out');
  if (reply.error) throw new BrokerError(reply.error, action);
  return reply;
}
