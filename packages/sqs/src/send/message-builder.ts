import type { MessageAttributeValue, SendMessageBatchRequestEntry } from '@aws-sdk/client-sqs';
import { MillraceError, RecordBatch, type Segment, type WriteContext } from '@millrace/core';
import { ATTRIBUTE, offsetRuns } from '../formats/attributes.js';
import type { Body, BodyFormat } from '../formats/body-format.js';
import { Pacer } from '../formats/pacer.js';
import { writePointer } from '../formats/pointer.js';
import type { PayloadStore } from '../payload-store.js';
import { digest, FifoIds } from './fifo-ids.js';

/** Of SQS's ten, the rest are ours. */
const MAX_USER_ATTRIBUTES = 6;

type Attributes = Record<string, MessageAttributeValue>;

export interface Outgoing {
  entry: Omit<SendMessageBatchRequestEntry, 'Id'>;
  /** As SQS counts them: the body, and each attribute's name, type and value. */
  bytes: number;
  firstOffset: number;
  lastOffset: number;
  records: number;
  /** To be stored before the entry, which points to it, is sent. */
  payload?: { key: string; text: string };
}

export interface MessageSettings {
  format: BodyFormat;
  attributes: Readonly<Record<string, string>>;
  /** Absent for a standard queue. */
  fifo?: { dedupPrefix: string; byKey: boolean };
  overflow?: { store: PayloadStore; keyPrefix: string };
}

/** Turns a segment into messages: the same ones each time, apart from IVs. */
export class MessageBuilder {
  readonly #settings: MessageSettings;
  readonly #shared: Attributes = {};
  readonly #sharedBytes: number;

  constructor(settings: MessageSettings) {
    const { format, attributes } = settings;
    checkUserAttributes(attributes);
    for (const [name, value] of Object.entries(attributes)) this.#shared[name] = text(value);
    this.#shared[ATTRIBUTE.format] = text(format.name);
    if (format.keyId) this.#shared[ATTRIBUTE.keyId] = text(format.keyId);
    this.#sharedBytes = attributeBytes(this.#shared);
    this.#settings = settings;
  }

  async build(
    segment: Segment,
    context: WriteContext,
    maxBytes: number,
  ): Promise<{ messages: Outgoing[]; tombstones: number }> {
    const { format, fifo } = this.#settings;
    const messages: Outgoing[] = [];
    const [head, ...rest] = segment.batches;
    if (!head) return { messages, tombstones: 0 };
    const all = rest.length > 0 ? RecordBatch.concat([head, ...rest]) : head;
    const batch = (format.decodeRecords ? all : withoutTombstones(all)).withTopic(segment.topic);

    const origin = `${segment.topic}:${segment.partition}:`;
    const fixedBytes = this.#sharedBytes + attributeBytes({ [ATTRIBUTE.source]: text(origin) });
    const widestRange = `${segment.endOffset}~${segment.endOffset}`.length;
    const room = Math.min(format.fillBytes ?? maxBytes, maxBytes) - fixedBytes - widestRange;
    const ids = fifo && new FifoIds(fifo.dedupPrefix, segment);
    const pacer = new Pacer();

    for (const body of await format.encode(batch, room)) {
      const firstOffset = batch.offsetAt(body.start);
      const lastOffset = batch.offsetAt(body.end - 1);
      const offsets = this.#offsetsOf(batch, body, maxBytes - fixedBytes - body.bytes);
      const attributes = { ...this.#shared, [ATTRIBUTE.source]: text(origin + offsets) };
      const message: Outgoing = {
        entry: { MessageBody: body.text, MessageAttributes: attributes },
        bytes: body.bytes + fixedBytes + offsets.length,
        firstOffset,
        lastOffset,
        records: body.end - body.start,
      };
      if (body.encoding) addAttribute(message, ATTRIBUTE.encoding, text(body.encoding));
      if (message.bytes > maxBytes) this.#offload(message, body, segment);
      if (message.bytes > maxBytes) {
        context.reject(batch, body.start, this.#rejectReason(maxBytes));
        continue;
      }
      if (ids) {
        message.entry.MessageGroupId = ids.group(fifo.byKey ? batch.keyAt(body.start) : null);
        message.entry.MessageDeduplicationId = ids.deduplication(firstOffset, lastOffset);
      }
      messages.push(message);
      if (pacer.isDue(0)) await pacer.rest();
    }
    return { messages, tombstones: all.length - batch.length };
  }

  #offsetsOf(batch: RecordBatch, { start, end }: Body, spareBytes: number): string {
    const first = batch.offsetAt(start);
    if (end === start + 1) return String(first);
    const range = `${first}~${batch.offsetAt(end - 1)}`;
    if (this.#settings.format.decodeRecords) return range;
    const runs = offsetRuns(batch.offsets.subarray(start, end));
    return runs.length <= spareBytes ? runs : range;
  }

  #offload(message: Outgoing, body: Body, { topic, partition }: Segment): void {
    const { overflow } = this.#settings;
    if (!overflow) return;
    // Named by its content, so that an object which is already there is always the right one.
    const name = `${message.firstOffset}-${digest(body.text)}`;
    const key = `${overflow.keyPrefix}${topic}-${partition}/${name}`;
    const pointer = writePointer({ s3BucketName: overflow.store.bucket, s3Key: key });
    message.payload = { key, text: body.text };
    message.entry.MessageBody = pointer;
    message.bytes += Buffer.byteLength(pointer) - body.bytes;
    const size = { DataType: 'Number', StringValue: String(body.bytes) };
    addAttribute(message, ATTRIBUTE.payloadSize, size);
  }

  #rejectReason(maxBytes: number): string {
    const remedy = this.#settings.overflow
      ? 'even as a pointer; send fewer attributes'
      : 'raise its MaximumMessageSize, or give the sink a store';
    return `too large for the queue's limit of ${maxBytes} bytes (${remedy})`;
  }
}

function withoutTombstones(batch: RecordBatch): RecordBatch {
  if (!batch.valueLengths.includes(-1)) return batch;
  const indexes: number[] = [];
  batch.valueLengths.forEach((length, index) => length >= 0 && indexes.push(index));
  return batch.select(indexes);
}

function text(value: string): MessageAttributeValue {
  return { DataType: 'String', StringValue: value };
}

function addAttribute(message: Outgoing, name: string, value: MessageAttributeValue): void {
  message.entry.MessageAttributes = { ...message.entry.MessageAttributes, [name]: value };
  message.bytes += attributeBytes({ [name]: value });
}

function attributeBytes(attributes: Attributes): number {
  let bytes = 0;
  for (const [name, { DataType = '', StringValue = '' }] of Object.entries(attributes)) {
    bytes += Buffer.byteLength(name + DataType + StringValue);
  }
  return bytes;
}

function checkUserAttributes(attributes: Readonly<Record<string, unknown>>): void {
  const entries = Object.entries(attributes);
  const ours: string[] = Object.values(ATTRIBUTE);
  const isUsable = ([name, value]: [string, unknown]): boolean =>
    !ours.includes(name) && typeof value === 'string' && value !== '';
  if (entries.length <= MAX_USER_ATTRIBUTES && entries.every(isUsable)) return;
  throw new MillraceError(
    'INVALID_OPTION',
    `attributes takes up to ${MAX_USER_ATTRIBUTES} texts that are not empty, ` +
      `under names other than ${ours.join(', ')}.`,
  );
}
