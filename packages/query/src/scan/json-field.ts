import type { JsonReader } from '@millrace/core';
import type { Scalar } from '../language/query.js';
import { quoteLongIntegers } from '../values.js';
import { NO_VALUES, type Cell } from './cell.js';

/** A place where the reader stops, and the keys still to follow from there. */
interface Detour {
  field: number;
  rest: readonly string[];
  /** The reader itself goes on through an object here. */
  isOnPath: boolean;
}

/**
 * Finds a dotted field in records. The reader follows plain nested objects. Only where a record
 * has an array on the way, or a key with dots in it, is that part parsed and searched.
 */
export class JsonField {
  private readonly field: number;
  private readonly detours: Detour[] = [];

  /** Adds the paths that it needs to those that the reader will be made with. */
  constructor(name: string, paths: string[][]) {
    const keys = name.split('.');
    this.field = paths.push(keys) - 1;
    for (let start = 0; start < keys.length; start++) {
      for (let end = start + 1; end <= keys.length; end++) {
        const isOnPath = end === start + 1;
        if (isOnPath && end === keys.length) continue;
        const field = paths.push([...keys.slice(0, start), keys.slice(start, end).join('.')]) - 1;
        this.detours.push({ field, rest: keys.slice(end), isOnPath });
      }
    }
  }

  read(reader: JsonReader): Cell {
    for (const detour of this.detours) if (isTaken(detour, reader)) return this.search(reader);
    const { field } = this;
    switch (reader.kind(field)) {
      case 'string':
        return reader.string(field);
      case 'number': {
        const number = reader.number(field);
        return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : this.search(reader);
      }
      case 'boolean':
        return reader.value(field) === true;
      case 'object':
        return NO_VALUES;
      case 'array':
        return this.search(reader);
      default:
        return undefined;
    }
  }

  private search(reader: JsonReader): Cell {
    const found: unknown[] = [];
    for (const detour of [...this.detours, { field: this.field, rest: [], isOnPath: false }]) {
      if (!isTaken(detour, reader)) continue;
      collect(JSON.parse(quoteLongIntegers(reader.text(detour.field))), detour.rest, found);
    }
    return found.length === 0 ? undefined : found.filter(isScalar);
  }
}

function isTaken({ field, isOnPath }: Detour, reader: JsonReader): boolean {
  return isOnPath ? reader.kind(field) === 'array' : reader.kind(field) !== 'missing';
}

function isScalar(value: unknown): value is Scalar {
  return typeof value === 'number' ? Number.isFinite(value) : typeof value !== 'object';
}

function collect(value: unknown, keys: readonly string[], found: unknown[]): void {
  if (value === null) return;
  if (Array.isArray(value)) {
    for (const item of value) collect(item, keys, found);
  } else if (keys.length === 0) {
    found.push(value);
  } else if (typeof value === 'object') {
    for (let end = 1; end <= keys.length; end++) {
      const key = keys.slice(0, end).join('.');
      if (!Object.hasOwn(value, key)) continue;
      collect((value as Record<string, unknown>)[key], keys.slice(end), found);
    }
  }
}
