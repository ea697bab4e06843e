// Parquet stores each leaf of a schema as a column, and two levels with each value or null. The
// definition level counts the optional or repeated fields on its path that are there. The
// repetition level says which of the lists on its path it adds an element to; 0 starts a row.

import { JsonReader, type RecordBatch, type WriteContext } from '@millrace/core';
import {
  extraFieldIn,
  isWellFormed,
  readStrictJson,
  type TypedOptions,
} from '../typed/exact-values.js';
import { itemsOf, membersOf, type Span } from '../typed/json-items.js';
import { Column } from './column.js';
import {
  invalidSchema,
  leafType,
  STRING,
  type ParquetSchema,
  type SchemaElement,
} from './schema.js';

const MAX_DEPTH = 64;

/** Adds the field at a place to its columns. Returns why it does not fit, if it does not. */
type Adder = (json: JsonReader, buffer: Buffer, repetition: number) => string | undefined;

/** Where a field is, in the file and in the JSON. */
interface Place {
  /** In the file's schema. */
  path: string[];
  /** For people. */
  label: string;
  /** The levels of its parent. */
  definition: number;
  repetition: number;
  /** From the record, or from the nearest element of a list or map, which a reader of its own reads. */
  keys: string[];
  readerPaths: string[][];
}

/** Takes JSON records apart into the columns of one file, making no object for a value. */
export class Shredder {
  readonly elements: SchemaElement[] = [];
  readonly columns: Column[] = [];
  rows = 0;
  readonly #rejectsExtras: boolean;
  readonly #json: JsonReader;
  readonly #addRow: Adder;

  constructor(schema: ParquetSchema, { extraFields }: TypedOptions) {
    this.#rejectsExtras = extraFields !== 'drop';
    const readerPaths = [[]];
    const root = { path: [], label: '', definition: 0, repetition: 0, keys: [], readerPaths };
    this.#addRow = this.#struct(schema, root, 0);
    this.#json = new JsonReader(readerPaths, { allMembers: this.#rejectsExtras });
  }

  add(batch: RecordBatch, context: WriteContext): void {
    for (let i = 0; i < batch.length; i++) {
      if (!readStrictJson(this.#json, batch, i, context)) continue;
      const misfit = this.#addRow(this.#json, batch.buffer, 0);
      if (misfit === undefined) {
        for (const column of this.columns) column.keep();
        this.rows++;
      } else {
        for (const column of this.columns) column.undo();
        context.reject(batch, i, misfit);
      }
    }
  }

  /** Every field is optional. Returns its index in the reader, with its adder. */
  #field(type: unknown, place: Place): { field: number; add: Adder } {
    if (place.path.length > MAX_DEPTH) throw invalidSchema(`fields nest deeper than ${MAX_DEPTH}.`);
    const field = place.readerPaths.push(place.keys) - 1;
    const firstColumn = this.columns.length;
    const addValue = this.#value(type, { ...place, definition: place.definition + 1 }, field);
    const columns = this.columns.slice(firstColumn);
    const add: Adder = (json, buffer, repetition) => {
      const kind = json.kind(field);
      if (kind !== 'missing' && kind !== 'null') return addValue(json, buffer, repetition);
      for (const column of columns) column.addSlot(repetition, place.definition);
      return undefined;
    };
    return { field, add };
  }

  #value(type: unknown, place: Place, field: number): Adder {
    if (typeof type === 'string') return this.#leaf(type, place, field);
    if (Array.isArray(type) && type.length === 1)
      return this.#repeated('LIST', type[0], place, field);
    const isMap = isObject(type) && Object.keys(type).join() === '*';
    return isMap
      ? this.#repeated('MAP', type['*'], place, field)
      : this.#struct(type, place, field);
  }

  #leaf(name: string, place: Place, field: number): Adder {
    const type = leafType(name, place.label);
    const column = this.#column({ ...type.element, repetition_type: 'OPTIONAL' }, place);
    const misfit = `${place.label} does not fit the type ${name}`;
    return (json, buffer, repetition) => {
      column.addSlot(repetition, place.definition);
      return type.add(column, json, field, buffer) ? undefined : misfit;
    };
  }

  #struct(type: unknown, place: Place, field: number): Adder {
    const label = place.label || 'the value';
    const entries = isObject(type) ? Object.entries(type) : [];
    if (entries.length === 0) {
      throw invalidSchema(
        `${label} must be a type's name, a list of one type, or an object of fields.`,
      );
    }
    const name = place.path.at(-1);
    const identity =
      name === undefined ? { name: 'schema' } : ({ name, repetition_type: 'OPTIONAL' } as const);
    this.elements.push({ ...identity, num_children: entries.length });
    const children = entries.map(([key, child]) => {
      const [path, keys] = [
        [...place.path, key],
        [...place.keys, key],
      ];
      return this.#field(child, {
        ...place,
        path,
        keys,
        label: place.label ? `${label}.${key}` : key,
      });
    });
    return (json, buffer, repetition) => {
      if (json.kind(field) !== 'object') return `${label} is not an object`;
      let known = 0;
      for (const child of children) {
        const misfit = child.add(json, buffer, repetition);
        if (misfit !== undefined) return misfit;
        if (json.kind(child.field) !== 'missing') known++;
      }
      return this.#rejectsExtras && json.memberCount(field) > known
        ? extraFieldIn(label)
        : undefined;
    };
  }

  #repeated(kind: 'LIST' | 'MAP', type: unknown, place: Place, field: number): Adder {
    const isMap = kind === 'MAP';
    const [group, valueName] = isMap ? ['key_value', 'value'] : ['list', 'element'];
    const name = place.path.at(-1) ?? '';
    this.elements.push(
      {
        name,
        repetition_type: 'OPTIONAL',
        num_children: 1,
        converted_type: kind,
        logical_type: { type: kind },
      },
      { name: group, repetition_type: 'REPEATED', num_children: isMap ? 2 : 1 },
    );
    const inner = (leafName: string): Place => ({
      path: [...place.path, group, leafName],
      label: `${place.label}[]`,
      definition: place.definition + 1,
      repetition: place.repetition + 1,
      keys: [],
      readerPaths: [],
    });
    const firstColumn = this.columns.length;
    const keys = isMap
      ? this.#column({ ...STRING.element, repetition_type: 'REQUIRED' }, inner('key'))
      : undefined;
    const item = inner(valueName);
    const addItem = this.#field(type, item).add;
    const itemJson = new JsonReader(item.readerPaths, { allMembers: this.#rejectsExtras });
    const columns = this.columns.slice(firstColumn);

    return (json, buffer, firstRepetition) => {
      if (json.kind(field) !== (isMap ? 'object' : 'array')) {
        return `${place.label} is not ${isMap ? 'an object' : 'an array'}`;
      }
      const split = isMap ? membersOf : itemsOf;
      const items: Iterable<[string | number, Span]> = split(
        buffer,
        json.start(field),
        json.end(field),
      ).entries();
      let repetition = firstRepetition;
      for (const [key, { start, end }] of items) {
        if (keys && typeof key === 'string') {
          if (!isWellFormed(key)) return `${place.label} has a key that is not valid Unicode`;
          keys.addSlot(repetition, item.definition);
          keys.addBytes(Buffer.from(key));
        }
        itemJson.read(buffer, start, end);
        const misfit = addItem(itemJson, buffer, repetition);
        if (misfit !== undefined) return misfit;
        repetition = item.repetition;
      }
      const isEmpty = repetition !== item.repetition;
      if (isEmpty) for (const column of columns) column.addSlot(repetition, place.definition);
      return undefined;
    };
  }

  #column(element: Omit<SchemaElement, 'name'>, { path, definition, repetition }: Place): Column {
    const column = new Column(
      { ...element, name: path.at(-1) ?? '' },
      path,
      definition,
      repetition,
    );
    this.elements.push(column.element);
    this.columns.push(column);
    return column;
  }
}

function isObject(type: unknown): type is Record<string, unknown> {
  return typeof type === 'object' && type !== null && !Array.isArray(type);
}
