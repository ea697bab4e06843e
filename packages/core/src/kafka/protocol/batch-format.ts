// One of Kafka's batches (magic 2):
//    0 baseOffset:int64   8 length:int32 (of all after it)   12 leaderEpoch:int32   16 magic:int8
//   17 crc:uint32 (CRC32C of all after it)   21 attributes:int16   23 lastOffsetDelta:int32
//   27 baseTimestamp:int64   35 maxTimestamp:int64   43 producerId:int64   51 producerEpoch:int16
//   53 baseSequence:int32   57 count:int32   61 records, compressed as one

export const At = {
  baseOffset: 0,
  length: 8,
  leaderEpoch: 12,
  magic: 16,
  crc: 17,
  attributes: 21,
  lastOffsetDelta: 23,
  baseTimestamp: 27,
  maxTimestamp: 35,
  producerId: 43,
  producerEpoch: 51,
  baseSequence: 53,
  count: 57,
  records: 61,
} as const;

export const MAGIC = 2;
/** The bytes of a batch that its length leaves out. */
export const LENGTH_PREFIX_BYTES = 12;

export const Attribute = {
  codec: 0x07,
  logAppendTime: 0x08,
  transactional: 0x10,
  control: 0x20,
} as const;
