// NSDb acknowledges several kinds of bit that it then loses, so they are refused before it sees them.

import { BadRecord } from '../mapping/bad-record.js';
import type { MetricAddress } from '../mapping/bit.js';
import type { StoredBit } from './messages.js';

/** The three names make up a file name on the server. */
const MAX_ADDRESS_BYTES = 200;

/** The commit log encodes a bit in a buffer of this size, with lengths and Java's class names. */
const COMMIT_LOG_BYTES = 5000;
const BYTES_PER_BIT = 112;
const BYTES_PER_FIELD = 44;
const MAX_NUMBER_BYTES = 25;

export function checkAddress({ db, namespace, metric }: MetricAddress): void {
  if (!/^[a-zA-Z]\w*$/.test(metric)) {
    refuse(
      `NSDb could never query the metric ${metric}. Name it with a letter, then letters, digits or _.`,
    );
  }
  if ([db, namespace].some((name) => /^\.\.?$|[/\\\p{Cc}]/u.test(name))) {
    refuse(
      'NSDb makes folders of the db and namespace, so they cannot be . or .., or hold a slash or a control character.',
    );
  }
  if (Buffer.byteLength(db + namespace + metric) > MAX_ADDRESS_BYTES) {
    refuse(`The db, namespace and metric may have ${MAX_ADDRESS_BYTES} bytes together.`);
  }
}

export function checkFieldName(name: string): void {
  if (name === '') refuse('NSDb cannot hold a field with an empty name.');
  if (name === 'value' || name === 'timestamp' || name === '_count') {
    refuse(`NSDb would drop a dimension or tag named ${name}. Give it an alias, or IGNORE it.`);
  }
}

export function checkBit(bit: StoredBit): void {
  let size = BYTES_PER_BIT + Buffer.byteLength(bit.db + bit.namespace + bit.metric);
  for (const { name, value, isTag } of bit.fields) {
    checkFieldName(name);
    if (isTag && value === '') {
      refuse(
        `The tag ${name} is empty, which would stall its whole namespace. Make it a dimension.`,
      );
    }
    size += BYTES_PER_FIELD + Buffer.byteLength(name);
    size += typeof value === 'string' ? Buffer.byteLength(value) : MAX_NUMBER_BYTES;
  }
  if (size > COMMIT_LOG_BYTES) {
    refuse(`The bit is over NSDb's ${COMMIT_LOG_BYTES} bytes. Select fewer or shorter fields.`);
  }
}

export function checkRetention(timestamp: number, retentionMs: number, now: number): void {
  if (retentionMs > 0 && Math.abs(timestamp - now) > retentionMs) {
    refuse("The timestamp is further from now than the metric's retention, so NSDb would drop it.");
  }
}

/** NSDb reports these in the same way as bad data, with only the words to tell them apart. */
const PASSING_FAILURE =
  /^$|time[d ]*out|terminated|commit ?log|no data actor|locations|unknown (reason|response)/i;

export function isPassingFailure(error: string): boolean {
  // A mismatch quotes the field's name, which may be any of those words.
  return !isTypeMismatch(error) && PASSING_FAILURE.test(error);
}

export function isTypeMismatch(error: string): boolean {
  return error.startsWith('mismatch type');
}

function refuse(reason: string): never {
  throw new BadRecord('NSDB_CANNOT_STORE', reason);
}
