import type { Header } from '@millrace/core';
import { MillraceError } from '@millrace/core/errors';
import { aes, binAes } from '../formats/aes-cbc.js';
import { loadKey, wrongKey, type AesKey } from '../formats/aes-key.js';
import { ATTRIBUTE, parseSource, type MessageSource } from '../formats/attributes.js';
import { binBase64 } from '../formats/bin-base64.js';
import { binZip } from '../formats/bin-zip.js';
import { damagedBody, type BodyFormat } from '../formats/body-format.js';
import { maxDecodedBytesOf, tooLarge, type DecodeLimit } from '../formats/limits.js';
import { packed } from '../formats/packed.js';
import { plain } from '../formats/plain.js';
import { readPointer } from '../formats/pointer.js';
import type { PayloadStore } from '../payload-store.js';

/** A message of the AWS SDK, or a record of a Lambda event. */
export interface QueueMessage {
  Body?: string;
  MessageAttributes?: Record<string, { StringValue?: string }>;
  body?: string;
  messageAttributes?: Record<string, { stringValue?: string }>;
}

/** Only `packed` carries a key, a timestamp and headers. KafkaToSQS sends nothing but the value. */
export interface ReceivedRecord {
  /** Null for a tombstone, which only `packed` carries. */
  value: Buffer | null;
  topic?: string;
  partition?: number;
  /** Also absent in a full bin with too many gaps to list; `source` then has the range. */
  offset?: number;
  /** Of the whole message. */
  source?: MessageSource;
  timestamp?: number;
  key?: Buffer | null;
  headers?: Header[];
}

export interface ReadOptions extends DecodeLimit {
  /** For messages that are encrypted. Others are read too; to refuse them, give `format`. */
  key?: AesKey;
  /** Further keys, during a rotation. */
  otherKeys?: readonly AesKey[];
  /** The one format to accept, with its own keys. Needed for KafkaToSQS's, which name none. */
  format?: BodyFormat;
  /** For messages that point to an object. Only its own bucket is read. */
  store?: Pick<PayloadStore, 'bucket' | 'get'>;
  signal?: AbortSignal;
}

/**
 * The records of a message, by the format that its attributes name.
 * @example
 * declare const event: { Records: QueueMessage[] }, key: string;
 * for (const message of event.Records) {
 *   for (const { offset, value } of await readMessage(message, { key })) console.log(offset, value);
 * }
 */
export async function readMessage(
  message: QueueMessage,
  options: ReadOptions = {},
): Promise<ReceivedRecord[]> {
  const attribute = (name: string): string | undefined =>
    message.MessageAttributes?.[name]?.StringValue ??
    message.messageAttributes?.[name]?.stringValue;
  const format = chooseFormat(attribute(ATTRIBUTE.format), attribute(ATTRIBUTE.keyId), options);

  let body = message.Body ?? message.body;
  if (typeof body !== 'string') throw damagedBody('it has no body');
  const payloadSize = attribute(ATTRIBUTE.payloadSize) ?? attribute(ATTRIBUTE.legacyPayloadSize);
  if (payloadSize !== undefined) body = await fetchPayload(body, Number(payloadSize), options);

  if (format.decodeRecords) {
    // The body is authenticated and the attributes are not, so only the body is believed.
    const records: ReceivedRecord[] = await format.decodeRecords(body);
    const { topic = '', partition = 0, offset: firstOffset = 0 } = records[0] ?? {};
    const source = { topic, partition, firstOffset, lastOffset: records.at(-1)?.offset ?? 0 };
    for (const record of records) record.source = source;
    return records;
  }

  const values = await format.decode(body);
  const sourceText = attribute(ATTRIBUTE.source);
  if (sourceText === undefined) return values.map((value) => ({ value }));
  const { offsets, ...source } = parseSource(sourceText, values.length);
  const { topic, partition } = source;
  return values.map((value, i) => ({ value, topic, partition, offset: offsets?.[i], source }));
}

function chooseFormat(
  name: string | undefined,
  keyId: string | undefined,
  { format, key, otherKeys = [], maxDecodedBytes }: ReadOptions,
): BodyFormat {
  if (format) {
    if (name !== undefined && name !== format.name) {
      throw new MillraceError(
        'SQS_UNEXPECTED_FORMAT',
        `The message's format is ${name}, but only ${format.name} is accepted. ` +
          'Leave out the format option to read each message by its attributes.',
      );
    }
    if (keyId !== undefined && keyId !== format.keyId) throw wrongKey(keyId);
    return format;
  }

  const keys = key === undefined ? otherKeys : [key, ...otherKeys];
  switch (name) {
    case 'plain':
      return plain();
    case 'binBase64':
      return binBase64();
    case 'binZip':
      return binZip({ maxDecodedBytes });
    case 'packed':
      return packed({ otherKeys: keys, maxDecodedBytes });
    case 'aes':
    case 'binAes': {
      const match = keys.find((each) => keyId === undefined || loadKey(each).id === keyId);
      if (match === undefined) throw wrongKey(keyId ?? 'not told');
      return (name === 'aes' ? aes : binAes)({ key: match });
    }
    default:
      throw new MillraceError(
        'SQS_UNKNOWN_FORMAT',
        name === undefined
          ? "The message names no format. Receive it with MessageAttributeNames: ['All'] or, " +
              'if KafkaToSQS sent it, give the format option.'
          : `The message's format is ${name}, which this release does not know. Upgrade @millrace/sqs.`,
      );
  }
}

async function fetchPayload(pointer: string, size: number, options: ReadOptions): Promise<string> {
  const { store, signal } = options;
  const { s3BucketName, s3Key } = readPointer(pointer);
  const unavailable = (fault: string): Error =>
    new MillraceError(
      'SQS_PAYLOAD_UNAVAILABLE',
      `The message's body is the object ${s3Key} in the bucket ${s3BucketName}, ${fault}.`,
    );
  if (store?.bucket !== s3BucketName) throw unavailable('so give a store for that bucket');
  // Base64 and a cipher's framing make a body less than twice its value.
  const limit = maxDecodedBytesOf(options);
  if (size > 2 * limit) throw tooLarge(limit);

  const payload = await store.get(s3Key, { signal });
  if (!payload) throw unavailable("which is gone. Check the bucket's lifecycle rules");
  if (payload.length !== size)
    throw damagedBody(`its object has ${payload.length} of ${size} bytes`);
  return Buffer.from(payload.buffer, payload.byteOffset, payload.length).toString();
}
