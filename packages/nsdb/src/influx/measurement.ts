import type { FieldType } from '../kcql/statement.js';
import { metricKey, type MetricAddress } from '../mapping/bit.js';
import type { Cell } from '../mapping/cell.js';
import { escapeKey, escapeMeasurement, escapeName } from './names.js';

/** Past this many of either, they are forgotten, as names may be data. Types are learned again. */
const MAX_KEYS = 10_000;
const MAX_MEASUREMENTS = 10_000;

export interface Key {
  readonly name: string;
  readonly isTag: boolean;
  /** `,name=`, escaped. */
  readonly prefix: Buffer;
}

/** The escaped names of one metric, so that they are worked out once. */
export class Measurement {
  /** The name and the namespace's tag. */
  readonly prefix: Buffer;
  private readonly keys = new Map<string, Key>();
  /** The keys of the last row, in order. The next row most likely has the same. */
  private readonly lastKeys: Key[] = [];

  constructor(
    readonly address: MetricAddress,
    /** Of its fields. Namespaces share them, as InfluxDB knows those only as a tag. */
    readonly types: Map<string, FieldType>,
    private readonly namespaceTag: string | false,
  ) {
    const tag = namespaceTag
      ? `,${escapeName('namespace tag', namespaceTag)}=${escapeName('namespace', address.namespace)}`
      : '';
    this.prefix = Buffer.from(escapeMeasurement(address.metric) + tag);
  }

  keyAt(position: number, { name, isTag }: Cell): Key {
    let key = this.lastKeys[position];
    if (key?.name === name && key.isTag === isTag) return key;
    key = this.keys.get(name);
    if (key?.isTag !== isTag) {
      if (this.keys.size >= MAX_KEYS) this.keys.clear();
      if (this.types.size >= MAX_KEYS) this.types.clear();
      key = { name, isTag, prefix: Buffer.from(`,${escapeKey(name, isTag, this.namespaceTag)}=`) };
      this.keys.set(name, key);
    }
    return (this.lastKeys[position] = key);
  }
}

export class Measurements {
  private readonly byAddress = new Map<string, Measurement>();
  private readonly types = new Map<string, Map<string, FieldType>>();
  /** For each of the last record's bits. */
  private readonly recent: Measurement[] = [];

  constructor(private readonly namespaceTag: string | false) {}

  at(position: number, { db, namespace, metric }: MetricAddress): Measurement {
    const recent = this.recent[position];
    const address = recent?.address;
    if (
      recent &&
      address?.metric === metric &&
      address.db === db &&
      address.namespace === namespace
    ) {
      return recent;
    }
    return (this.recent[position] = this.find({ db, namespace, metric }));
  }

  typesOf(db: string, metric: string): Map<string, FieldType> {
    const key = metricKey({ db, namespace: '', metric });
    const types = this.types.get(key) ?? new Map<string, FieldType>();
    this.types.set(key, types);
    return types;
  }

  private find(address: MetricAddress): Measurement {
    const key = metricKey(address);
    let measurement = this.byAddress.get(key);
    if (measurement) return measurement;
    if (Math.max(this.byAddress.size, this.types.size) >= MAX_MEASUREMENTS) {
      this.byAddress.clear();
      this.types.clear();
      this.recent.length = 0;
    }
    measurement = new Measurement(
      address,
      this.typesOf(address.db, address.metric),
      this.namespaceTag,
    );
    this.byAddress.set(key, measurement);
    return measurement;
  }
}
