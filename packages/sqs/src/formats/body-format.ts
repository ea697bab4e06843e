import type { Message, RecordBatch } from '@millrace/core';
import { integerOption, MillraceError } from '@millrace/core/errors';

export type FormatName = 'plain' | 'aes' | 'binBase64' | 'binAes' | 'binZip' | 'packed';

/** The text of one message, holding the records of a batch from `start` up to `end`. */
export interface Body {
  text: string;
  /** The length of the text as UTF-8. */
  bytes: number;
  start: number;
  end: number;
  /** Set where `plain` could not send the value as it is. */
  encoding?: 'base64';
}

/** How records become message bodies, and back. */
export interface BodyFormat {
  readonly name: FormatName;
  /** The size to which messages are filled, attributes included. Absent if each holds one value. */
  readonly fillBytes?: number;
  /** Tells a receiver which key is needed, where the body cannot. It does not reveal the key. */
  readonly keyId?: string;
  /**
   * Gives the same bodies for the same records, apart from IVs. Only a body of one record may be
   * longer than `roomBytes`. A format without `decodeRecords` is given no tombstones.
   */
  encode(batch: RecordBatch, roomBytes: number): Promise<Body[]>;
  /** The values in a body, without tombstones. */
  decode(body: string): Promise<Buffer[]>;
  /** Present if bodies hold whole records. */
  decodeRecords?(body: string): Promise<Message[]>;
}

export interface SizeOptions {
  /** The KiB that a message is filled to, attributes included. Default 64, SQS's billing unit. */
  sizeKb?: number;
}

export function fillBytesOf({ sizeKb = 64 }: SizeOptions): number {
  if (integerOption('sizeKb', sizeKb) <= 1024) return sizeKb * 1024;
  throw new MillraceError(
    'INVALID_OPTION',
    `sizeKb is ${sizeKb}, but SQS takes at most 1024 KiB in a message.`,
  );
}

export function damagedBody(fault: string, cause?: unknown): MillraceError {
  return new MillraceError(
    'SQS_BODY_DAMAGED',
    `The message cannot be read: ${fault}. It was cut or changed, or is in another format.`,
    { cause },
  );
}
