import type { FieldType } from '../kcql/statement.js';
import { metricKey, type MetricAddress } from '../mapping/bit.js';
import type { Cell } from '../mapping/cell.js';
import { Piece } from './line-buffer.js';
import { escapeKey, escapeMeasurement, escapeName } from './names.js';

/** Past this many names in all, they are forgotten, as names may be data. Types are learned again. */
const MAX_NAMES = 50_000;

/** The type that a field was first sent as, or that the server says it has. */
export interface StoredField {
  type: FieldType | undefined;
}

export interface Key {
  readonly name: string;
  readonly isTag: boolean;
  /** `,name=`, escaped. */
  readonly prefix: Piece;
  readonly stored: StoredField;
}

/** The escaped names of one metric, so that they are worked out once. */
export class Measurement {
  /** The name and the namespace's tag. */
  readonly prefix: Piece;
  readonly value: StoredField;
  private readonly keys = new Map<string, Key>();
  /** The keys of the last row, in order. The next row most likely has the same. */
  private readonly lastKeys: Key[] = [];

  constructor(
    readonly address: MetricAddress,
    private readonly all: Measurements,
  ) {
    const { db, namespace, metric } = address;
    const tag = all.namespaceTag
      ? `,${escapeName('namespace tag', all.namespaceTag)}=${escapeName('namespace', namespace)}`
      : '';
    this.prefix = new Piece(escapeMeasurement(metric) + tag);
    this.value = all.storedField(db, metric, 'value');
  }

  keyAt(position: number, { name, isTag }: Cell): Key {
    const last = this.lastKeys[position];
    if (last !== undefined && last.name === name && last.isTag === isTag) return last;
    return (this.lastKeys[position] = this.find(name, isTag));
  }

  private find(name: string, isTag: boolean): Key {
    let key = this.keys.get(name);
    if (key?.isTag === isTag) return key;
    const { all, address } = this;
    const prefix = new Piece(`,${escapeKey(name, isTag, all.namespaceTag)}=`);
    key = { name, isTag, prefix, stored: all.storedField(address.db, address.metric, name) };
    this.keys.set(name, key);
    return key;
  }
}

/** All that a sink has written to. */
export class Measurements {
  /** How often the server has said that a field has another type than we sent. */
  corrections = 0;
  private readonly byAddress = new Map<string, Measurement>();
  /** Namespaces share them, as InfluxDB knows those only as a tag. */
  private readonly storedFields = new Map<string, StoredField>();
  /** For each of the last record's bits. */
  private readonly recent: Measurement[] = [];
  private nameCount = 0;

  constructor(readonly namespaceTag: string | false) {}

  at(position: number, { db, namespace, metric }: MetricAddress): Measurement {
    const recent = this.recent[position];
    if (recent !== undefined) {
      const { address } = recent;
      if (address.metric === metric && address.db === db && address.namespace === namespace)
        return recent;
    }
    return (this.recent[position] = this.find({ db, namespace, metric }));
  }

  storedField(db: string, metric: string, name: string): StoredField {
    const key = JSON.stringify([db, metric, name]);
    const field = this.storedFields.get(key) ?? { type: undefined };
    this.storedFields.set(key, field);
    this.nameCount++;
    return field;
  }

  correct(db: string, metric: string, name: string, type: FieldType): void {
    this.storedField(db, metric, name).type = type;
    this.corrections++;
  }

  /** Call it between requests, so that the lines of one agree on their types. */
  trim(): void {
    if (this.nameCount <= MAX_NAMES) return;
    this.nameCount = 0;
    this.byAddress.clear();
    this.storedFields.clear();
    this.recent.length = 0;
  }

  private find(address: MetricAddress): Measurement {
    const key = metricKey(address);
    const measurement = this.byAddress.get(key) ?? new Measurement(address, this);
    this.byAddress.set(key, measurement);
    return measurement;
  }
}
