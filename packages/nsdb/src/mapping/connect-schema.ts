import type { Path } from '../kcql/statement.js';
import { BadRecord } from './bad-record.js';
import type { FieldValue } from './bit.js';
import type { Cell } from './cell.js';
import { parseExactJson } from './exact-json.js';
import { wholeNumber } from './numbers.js';

const DECIMAL = 'org.apache.kafka.connect.data.Decimal';
const DATE = 'org.apache.kafka.connect.data.Date';
const TIMESTAMP = 'org.apache.kafka.connect.data.Timestamp';
const DAY_MS = 86_400_000n;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const MAX_DECIMAL_BYTES = 128;

/** A schema as Kafka Connect's JsonConverter writes it. It comes from a record, so trust none of it. */
interface SchemaJson {
  type?: unknown;
  name?: unknown;
  field?: unknown;
  fields?: unknown;
  default?: unknown;
  parameters?: { scale?: unknown } | null;
}

/** What a Connect schema says of one field, or of the whole payload. */
export class ConnectSchema {
  readonly defaultValue: FieldValue | undefined;
  private readonly json: SchemaJson;
  private memberSchemas: Map<string, ConnectSchema> | undefined;

  private constructor(json: unknown) {
    this.json = json ?? {};
    const given = this.json.default;
    this.defaultValue = typeof given === 'object' ? undefined : (given as FieldValue | undefined);
  }

  /** Undefined if the object is not the schema of a struct. */
  static parse(text: string): ConnectSchema | undefined {
    const schema = new ConnectSchema(parseExactJson(text));
    return schema.json.type === 'struct' ? schema : undefined;
  }

  /** Whether the value is in milliseconds since the epoch once converted. */
  get isInstant(): boolean {
    return this.json.name === TIMESTAMP || this.json.name === DATE;
  }

  get members(): ReadonlyMap<string, ConnectSchema> {
    const { fields } = this.json;
    return (this.memberSchemas ??= new Map(
      (Array.isArray(fields) ? fields : [])
        .map((field) => new ConnectSchema(field))
        .map((schema) => [String(schema.json.field), schema]),
    ));
  }

  at(path: Path): ConnectSchema | undefined {
    return path.reduce<ConnectSchema | undefined>((schema, key) => schema?.members.get(key), this);
  }

  /** Gives a cell that was read as plain JSON the default, type and meaning that this field has. */
  apply(cell: Cell): void {
    if (cell.type === undefined && this.defaultValue !== undefined) {
      cell.setValue(this.defaultValue);
    }
    if (cell.type === undefined || this.convert(cell)) return;
    throw new BadRecord('BAD_FIELD', `The field ${cell.name} does not match its Connect schema.`);
  }

  private convert(cell: Cell): boolean {
    switch (this.json.type) {
      case 'int8':
      case 'int16':
      case 'int32':
      case 'int64':
        if (!cell.convertTo('long')) return false;
        if (this.json.name === DATE) cell.setValue(BigInt(cell.text) * DAY_MS);
        return true;
      case 'float':
      case 'double':
        if (!cell.isNumber) return false;
        cell.type = 'decimal';
        if (this.json.type === 'float') cell.setValue(Math.fround(Number(cell.text)));
        return true;
      case 'bytes':
        if (this.json.name === DECIMAL) return this.convertDecimal(cell);
        if (!holdsBase64(cell)) return false;
        cell.setValue(Buffer.from(cell.text, 'base64').toString());
        return true;
      default:
        return true;
    }
  }

  /** It is base64 of a big-endian integer or, under `decimal.format=NUMERIC`, a JSON number. */
  private convertDecimal(cell: Cell): boolean {
    const scale = Number(this.json.parameters?.scale);
    if (!Number.isInteger(scale)) return false;
    let numeral = cell.text;
    if (!cell.isNumber) {
      const bytes = Buffer.from(numeral, 'base64');
      if (!holdsBase64(cell) || !bytes.length || bytes.length > MAX_DECIMAL_BYTES) return false;
      numeral = `${BigInt.asIntN(bytes.length * 8, BigInt(`0x${bytes.toString('hex')}`))}e${-scale}`;
    }
    const value = scale > 0 ? Number(numeral) : wholeNumber(numeral);
    if (value !== undefined) cell.setValue(value);
    return value !== undefined;
  }
}

function holdsBase64(cell: Cell): boolean {
  return cell.type === 'string' && BASE64.test(cell.text);
}
