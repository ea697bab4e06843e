// object   indexBytes:i32 n:i32 n*(index:i32 offset:i32 size:i32) n*message
// message  headerBytes:i16 version:i16 extraBytes:i16 extra
//          crc32:u32 codec:i8 recordCount:i32 bodyBytes:i32 body

import { loadCodec } from '../compression/load-codec.js';
import { MillraceError } from '../errors.js';
import type { TopicPartition } from '../records/message.js';
import type { RecordBatch } from '../records/record-batch.js';
import { claimRecords } from '../records/recycling.js';
import { crc32 } from './crc32.js';
import { OFFSETS_PER_OBJECT } from './offsets.js';
import { decodeRecords, type MessageBody } from './record-decoder.js';

/** Messages are gathered into batches of about this size. */
export const BATCH_BYTES = 512 * 1024;

const INDEX_ENTRY_BYTES = 12;
const CODECS = ['none', 'gzip', 'zstd'] as const;

interface StoredMessage extends MessageBody {
  crc: number;
  codec: (typeof CODECS)[number];
}

/** Decodes an object a batch at a time, so that it is never whole in memory uncompressed. */
export class ObjectDecoder {
  /** The offset of the first record that has been neither decoded nor skipped. */
  nextOffset: number;
  readonly messageCount: number;
  readonly recordCount: number;
  private readonly offsetLimit: number;
  private messagesLeft: number;
  private position: number;

  /** Like `next`, it throws a `RangeError` for damage. */
  constructor(
    private readonly source: TopicPartition,
    private readonly object: Buffer,
    firstOffset: number,
    private readonly maxMessageBytes: number,
  ) {
    this.nextOffset = firstOffset;
    this.offsetLimit = firstOffset + OFFSETS_PER_OBJECT;
    this.messageCount = this.messagesLeft = object.readUInt32BE(4);
    this.position = 8 + this.messageCount * INDEX_ENTRY_BYTES;
    if (object.readUInt32BE(0) !== this.position - 4)
      throw new RangeError('its index has the wrong size');
    this.checkEnd();
    // A first pass over the messages' heads counts the records, and finds an object cut short.
    const { position } = this;
    while (!this.done) this.takeMessage();
    this.recordCount = this.nextOffset - firstOffset;
    this.nextOffset = firstOffset;
    this.messagesLeft = this.messageCount;
    this.position = position;
  }

  get done(): boolean {
    return this.messagesLeft === 0;
  }

  /** The next records from `fromOffset` on. Messages before it are passed over unopened. */
  async next(fromOffset: number): Promise<RecordBatch> {
    const bodies: MessageBody[] = [];
    let baseOffset = this.nextOffset;
    for (let size = 0; !this.done && size < BATCH_BYTES;) {
      const { bytes: stored, count, crc, codec } = this.takeMessage();
      if (count > 0 && this.nextOffset <= fromOffset) {
        baseOffset = this.nextOffset;
        continue;
      }
      if (crc32(stored) !== crc)
        throw new RangeError(`message ${this.messageCount - this.messagesLeft} fails its CRC`);
      const bytes =
        codec === 'none'
          ? stored
          : await (await loadCodec(codec)).decompress(stored, this.maxMessageBytes);
      bodies.push({ bytes, count });
      size += bytes.length + 1;
    }
    const batch = decodeRecords(this.source, bodies, baseOffset);
    claimRecords(batch);
    return batch.slice(batch.indexFrom(fromOffset));
  }

  private takeMessage(): StoredMessage {
    const { object } = this;
    const fields = this.position + 6 + object.readUInt16BE(this.position + 4);
    const codec = CODECS[object.readUInt8(fields + 4)];
    const count = object.readUInt32BE(fields + 5);
    const start = fields + 13;
    this.position = start + object.readUInt32BE(fields + 9);
    this.messagesLeft--;
    this.nextOffset += count;
    this.checkEnd();
    if (!codec) throw new RangeError('a message has an unknown codec');
    if (this.nextOffset >= this.offsetLimit) {
      throw new MillraceError(
        'OBJECT_TOO_LARGE',
        `it claims ${OFFSETS_PER_OBJECT} records or more. Lower the topic's batch size.`,
      );
    }
    return {
      bytes: object.subarray(start, this.position),
      count,
      codec,
      crc: object.readUInt32BE(fields),
    };
  }

  private checkEnd(): void {
    if (this.position > this.object.length) throw new RangeError('it is cut short');
    if (this.done && this.position < this.object.length)
      throw new RangeError('bytes follow its last message');
  }
}
