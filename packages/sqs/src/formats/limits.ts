import { hasCode, integerOption, MillraceError } from '@millrace/core/errors';
import { damagedBody } from './body-format.js';

/** A body of several records holds no more than this before compression, so any reader takes it. */
export const MAX_FILLED_BYTES = 4 * 2 ** 20;

/** Each record and header becomes an object, which costs far more than its bytes. */
export const MAX_DECODED_ITEMS = 2 ** 20;

export interface DecodeLimit {
  /** A body that would expand past this is refused. Default 64 MiB. */
  maxDecodedBytes?: number;
}

export function maxDecodedBytesOf({ maxDecodedBytes = 64 * 2 ** 20 }: DecodeLimit): number {
  return integerOption('maxDecodedBytes', maxDecodedBytes);
}

export function tooLarge(maxDecodedBytes: number): MillraceError {
  return new MillraceError(
    'SQS_BODY_TOO_LARGE',
    `The message expands to more than ${maxDecodedBytes} bytes. ` +
      'Raise maxDecodedBytes if you trust its sender.',
  );
}

export function checkItemCount(count: number): void {
  if (count > MAX_DECODED_ITEMS) {
    throw damagedBody(`it has more than ${MAX_DECODED_ITEMS} records and headers`);
  }
}

export function exceededOutputLimit(zlibError: unknown): boolean {
  return hasCode(zlibError, 'ERR_BUFFER_TOO_LARGE');
}
