import { BadRecord } from '../mapping/bad-record.js';

/** The tag that keeps records with equal tags and time apart. */
export const SOURCE_TAG = 'kafka_source';

export function escapeMeasurement(name: string): string {
  // The server would take the line for a comment, and acknowledge it.
  if (name.startsWith('#')) refuse('An InfluxDB measurement cannot start with #.');
  return checked('metric', name).replace(/[, ]/g, '\\$&');
}

/** For tag keys and field keys, and the values of our own tags. */
export function escapeName(what: string, name: string): string {
  return checked(what, name).replace(/[, =]/g, '\\$&');
}

export function escapeKey(name: string, isTag: boolean, namespaceTag: string | false): string {
  const reserved = isTag ? ['time', SOURCE_TAG, namespaceTag] : ['time', 'value'];
  if (reserved.includes(name)) {
    refuse(
      `The name ${name} is taken in an InfluxDB point. Give the field an alias, or IGNORE it.`,
    );
  }
  return escapeName('name of a field', name);
}

function checked(what: string, name: string): string {
  if (name !== '' && !/[\\\p{Cc}]/u.test(name)) return name;
  refuse(
    `The ${what} is empty, or has a backslash or a control character, which InfluxDB would misread.`,
  );
}

function refuse(reason: string): never {
  throw new BadRecord('INFLUX_CANNOT_STORE', reason);
}
