import type { Condition, FieldCondition } from '../language/plan.js';
import type { Scalar } from '../language/query.js';
import { asNumber, asTime, fold } from '../values.js';
import { CHUNK_ROWS, valuesOf, type Cell, type Column } from './cell.js';
import type { Chunk } from './chunk.js';

/** 1 for each row of the chunk that meets a condition. */
export type Mask = Uint8Array;

type NumberRange = Extract<FieldCondition, { is: 'numberWithin' | 'timeWithin' }>;
type ValueCondition = Exclude<FieldCondition, NumberRange | { is: 'present' }>;

/** A column read as numbers, with NaN for what is none, and the rows that hold lists. */
interface Numbers {
  values: Float64Array;
  listRows: number[];
}

type Step = (rows: number) => void;

/** Evaluates each distinct condition once for a chunk, however many queries hold it. */
export class Masks {
  /** In the order in which they depend on each other. */
  private readonly steps: Step[] = [];
  private readonly masks = new Map<string, Mask>();
  private readonly foldedColumns = new Map<string, Column>();
  private readonly numberColumns = new Map<string, Numbers>();

  constructor(private readonly chunk: Chunk) {}

  of(condition: Condition): Mask {
    const key = JSON.stringify(condition);
    let mask = this.masks.get(key);
    if (!mask) {
      this.masks.set(key, (mask = new Uint8Array(CHUNK_ROWS)));
      this.steps.push(this.stepFor(condition, mask));
    }
    return mask;
  }

  update(): void {
    for (const step of this.steps) step(this.chunk.length);
  }

  private stepFor(condition: Condition, mask: Mask): Step {
    if (condition.is === 'not') {
      const inner = this.of(condition.of);
      return (rows) => {
        for (let row = 0; row < rows; row++) mask[row] = (inner[row] ?? 0) ^ 1;
      };
    }
    if (condition.is === 'atLeast') {
      const parts = condition.of.map((part) => this.of(part));
      return condition.count === parts.length
        ? allOf(parts, mask)
        : atLeast(condition.count, parts, mask);
    }
    if (isNumberRange(condition)) return this.within(condition, mask);
    const isFolded = 'folded' in condition && condition.folded;
    const column = isFolded ? this.folded(condition.field) : this.chunk.column(condition.field);
    if (condition.is === 'present') {
      return (rows) => {
        for (let row = 0; row < rows; row++) mask[row] = column[row] === undefined ? 0 : 1;
      };
    }
    const test = testFor(condition);
    return (rows) => {
      for (let row = 0; row < rows; row++) {
        const cell = column[row];
        const holds = typeof cell === 'object' ? cell.some(test) : cell !== undefined && test(cell);
        mask[row] = holds ? 1 : 0;
      }
    };
  }

  private within({ is, field, bounds }: NumberRange, mask: Mask): Step {
    const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity } = bounds;
    const convert = is === 'timeWithin' ? asTime : asNumber;
    const column = this.chunk.column(field);
    const { values, listRows } = this.numbers(`${is} ${field}`, column, convert);
    const limits = Float64Array.of(gt, gte, lt, lte);
    return (rows) => {
      markWithin(values, rows, limits, mask);
      for (const row of listRows) {
        const numbers = valuesOf(column[row]).map(convert);
        mask[row] = Number(numbers.some((n) => n > gt && n >= gte && n < lt && n <= lte));
      }
    };
  }

  private numbers(key: string, column: Column, convert: (value: Scalar) => number): Numbers {
    const known = this.numberColumns.get(key);
    if (known) return known;
    const numbers: Numbers = { values: new Float64Array(CHUNK_ROWS), listRows: [] };
    this.numberColumns.set(key, numbers);
    this.steps.push((rows) => {
      numbers.listRows.length = 0;
      for (let row = 0; row < rows; row++) {
        const cell = column[row];
        if (typeof cell === 'object') numbers.listRows.push(row);
        else numbers.values[row] = cell === undefined ? NaN : convert(cell);
      }
    });
    return numbers;
  }

  private folded(field: string): Column {
    const known = this.foldedColumns.get(field);
    if (known) return known;
    const source = this.chunk.column(field);
    const column = new Array<Cell>(CHUNK_ROWS).fill(undefined);
    this.foldedColumns.set(field, column);
    this.steps.push((rows) => {
      for (let row = 0; row < rows; row++) {
        const cell = source[row];
        column[row] =
          typeof cell === 'object' ? cell.map(fold) : cell === undefined ? cell : fold(cell);
      }
    });
    return column;
  }
}

/** Combines four rows at a time. */
function allOf(parts: readonly Mask[], mask: Mask): Step {
  const words = new Int32Array(mask.buffer);
  const wordsOfParts = parts.map((part) => new Int32Array(part.buffer));
  return (rows) => {
    const length = (rows + 3) >> 2;
    words.fill(0x01010101, 0, length);
    for (const part of wordsOfParts) {
      for (let i = 0; i < length; i++) words[i] = (words[i] ?? 0) & (part[i] ?? 0);
    }
  };
}

function atLeast(count: number, parts: readonly Mask[], mask: Mask): Step {
  return (rows) => {
    for (let row = 0; row < rows; row++) {
      let held = 0;
      for (const part of parts) held += part[row] ?? 0;
      mask[row] = held >= count ? 1 : 0;
    }
  };
}

function testFor(condition: ValueCondition): (value: Scalar) => boolean {
  switch (condition.is) {
    case 'oneOf': {
      const [only] = condition.values;
      const values = new Set(condition.values);
      return values.size === 1 ? (value) => value === only : (value) => values.has(value);
    }
    case 'prefixed':
      return (value) => String(value).startsWith(condition.prefix);
    case 'textWithin': {
      const { gt, gte, lt, lte } = condition.bounds;
      return (value) =>
        typeof value === 'string' &&
        (gt === undefined || value > gt) &&
        (gte === undefined || value >= gte) &&
        (lt === undefined || value < lt) &&
        (lte === undefined || value <= lte);
    }
  }
}

function isNumberRange(condition: FieldCondition): condition is NumberRange {
  return condition.is === 'numberWithin' || condition.is === 'timeWithin';
}

/** Has no branch, as a processor cannot predict which values are in range. */
function markWithin(values: Float64Array, rows: number, limits: Float64Array, mask: Mask): void {
  const [gt, gte, lt, lte] = [limits[0] ?? 0, limits[1] ?? 0, limits[2] ?? 0, limits[3] ?? 0];
  for (let row = 0; row < rows; row++) {
    const value = values[row] ?? NaN;
    mask[row] = +(value > gt) & +(value >= gte) & +(value < lt) & +(value <= lte);
  }
}
