import { JsonReader, type JsonPath, type Partitioner } from '@millrace/core';
import { readJsonValue } from '../json-value.js';
import { fieldOption } from '../options.js';
import { asStock } from '../stock.js';
import { hiveFolder } from './hive.js';
import { Memo } from './memo.js';

/** No folder with a longer value is accepted, so such values are not worth remembering. */
const MAX_REMEMBERED_LENGTH = 255;

export interface JsonFieldOptions {
  /** The column's name. By default, the field's keys joined by underscores. */
  name?: string;
}

/**
 * Sorts JSON records by a string, number or boolean in them, into folders such as `tenant=acme`.
 * A missing, null or empty value goes to Hive's default partition; the rest is rejected.
 * @example
 * byJsonField('user.country', { name: 'country' });
 */
export function byJsonField(field: JsonPath, options: JsonFieldOptions = {}): Partitioner {
  const reader = new JsonReader([fieldOption(field)]);
  const column = options.name || (typeof field === 'string' ? field.split('.') : field).join('_');
  const folders = new Memo((value: string) => hiveFolder(column, value));
  return asStock<Partitioner>({
    folder(batch, index, context) {
      if (!readJsonValue(reader, batch, index, context)) return undefined;
      const kind = reader.kind(0);
      if (kind === 'missing' || kind === 'null') return folders.get('');
      if (kind === 'object' || kind === 'array') {
        context.reject(batch, index, `its ${column} is an ${kind}, which cannot name a folder`);
        return undefined;
      }
      const value = kind === 'string' ? reader.string(0) : reader.text(0);
      return value.length > MAX_REMEMBERED_LENGTH ? hiveFolder(column, value) : folders.get(value);
    },
  });
}
