import type { Path } from '../kcql/statement.js';
import { BadRecord } from './bad-record.js';
import type { Cell } from './cell.js';
import type { ConnectSchema } from './connect-schema.js';
import { ROOT, type JsonRecord } from './json-record.js';
import type { Row } from './row.js';

const MAX_DEPTH = 32;
/** Past this many, the places seen are forgotten between records, as keys may be data. */
const MAX_PLACES = 10_000;

/** A path that some record had. */
interface Place {
  readonly path: Path;
  readonly children: Map<string, Place>;
  /** The members that the last record had here, in order. The next most likely has the same. */
  readonly lastChildren: Place[];
  readonly key: string;
  readonly isLeftOut: boolean;
  /** Undefined where the statement gives this name to another field. */
  readonly slot: Slot | undefined;
  seenIn: number;
}

/** `{"a.b":1}` and `{"a":{"b":1}}` are two places with one slot. */
interface Slot {
  readonly cell: Cell;
  filledIn: number;
}

export interface StarOptions {
  /** What the statement ignores, or reads in its own way. */
  leftOut: readonly Path[];
  takenNames: ReadonlySet<string>;
  newCell: (name: string) => Cell;
}

/** `SELECT *`: adds a record's other fields to a row, nested ones as `parent.child`. */
export class Star {
  private readonly slots = new Map<string, Slot>();
  private root: Place;
  private placeCount = 0;
  private recordNumber = 0;

  constructor(
    private readonly record: JsonRecord,
    private readonly options: StarOptions,
  ) {
    this.root = this.newPlace([]);
  }

  addTo(row: Row): void {
    if (this.placeCount > MAX_PLACES) {
      this.placeCount = 0;
      this.slots.clear();
      this.root = this.newPlace([]);
    }
    this.recordNumber++;
    this.addMembers(row, ROOT, this.root, this.record.schema);
  }

  private addMembers(row: Row, object: number, parent: Place, schema?: ConnectSchema): void {
    const { reader } = this.record;
    for (let i = 0, count = reader.memberCount(object); i < count; i++) {
      const field = reader.member(object, i);
      const key = reader.key(field);
      let place = parent.lastChildren[i];
      if (place === undefined || place.key !== key)
        place = parent.lastChildren[i] = this.child(parent, key);
      place.seenIn = this.recordNumber;
      if (place.isLeftOut) continue;
      if (reader.kind(field) === 'object' && place.slot?.cell.declaredType === undefined) {
        this.addMembers(row, field, place, schema?.members.get(key));
      } else {
        this.addField(row, field, place, schema?.members.get(key));
      }
    }
    if (schema) this.addDefaults(row, parent, schema);
  }

  private addDefaults(row: Row, parent: Place, schema: ConnectSchema): void {
    for (const [key, member] of schema.members) {
      const place = this.child(parent, key);
      if (place.seenIn !== this.recordNumber && !place.isLeftOut) {
        this.addField(row, undefined, place, member);
      }
    }
  }

  private addField(
    row: Row,
    field: number | undefined,
    { slot }: Place,
    schema?: ConnectSchema,
  ): void {
    if (!slot) return;
    const { cell } = slot;
    if (slot.filledIn === this.recordNumber) {
      throw new BadRecord('BAD_FIELD', `Two fields are named ${cell.name}. IGNORE one of them.`);
    }
    this.record.loadField(field, schema, cell);
    if (cell.type === undefined) return;
    if (cell.type === 'json') cell.type = 'string';
    slot.filledIn = this.recordNumber;
    row.fields[row.fieldCount++] = cell;
  }

  private child(parent: Place, key: string): Place {
    let place = parent.children.get(key);
    if (!place) parent.children.set(key, (place = this.newPlace([...parent.path, key])));
    return place;
  }

  private newPlace(path: Path): Place {
    if (path.length > MAX_DEPTH) {
      throw new BadRecord('BAD_FIELD', `The record nests more than ${MAX_DEPTH} objects deep.`);
    }
    const { leftOut, takenNames, newCell } = this.options;
    const name = path.join('.');
    if (!takenNames.has(name) && !this.slots.has(name)) {
      this.slots.set(name, { cell: newCell(name), filledIn: 0 });
    }
    this.placeCount++;
    const isLeftOut = leftOut.some((other) => isWithin(path, other));
    const slot = this.slots.get(name);
    const key = path.at(-1) ?? '';
    return { path, key, children: new Map(), lastChildren: [], isLeftOut, slot, seenIn: 0 };
  }
}

export function isWithin(path: Path, ancestor: Path): boolean {
  return ancestor.every((key, index) => path[index] === key);
}
