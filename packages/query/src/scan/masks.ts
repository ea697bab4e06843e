import type { Bounds, Condition, FieldCondition } from '../language/plan.js';
import type { Scalar } from '../language/query.js';
import { asNumber, asTime, fold } from '../values.js';
import { CHUNK_ROWS, type Cell, type Column } from './cell.js';
import type { Chunk } from './chunk.js';

/** 1 for each row of the chunk that meets a condition. */
export type Mask = Uint8Array;

type Step = (rows: number) => void;

/** Evaluates each distinct condition once for a chunk, however many queries hold it. */
export class Masks {
  /** In the order in which they depend on each other. */
  private readonly steps: Step[] = [];
  private readonly masks = new Map<string, Mask>();
  private readonly foldedColumns = new Map<string, Column>();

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

function testFor(
  condition: Exclude<FieldCondition, { is: 'present' }>,
): (value: Scalar) => boolean {
  switch (condition.is) {
    case 'oneOf': {
      const [only] = condition.values;
      const values = new Set(condition.values);
      return values.size === 1 ? (value) => value === only : (value) => values.has(value);
    }
    case 'prefixed':
      return (value) => String(value).startsWith(condition.prefix);
    case 'numberWithin':
      return numberWithin(condition.bounds, asNumber);
    case 'timeWithin':
      return numberWithin(condition.bounds, asTime);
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

function numberWithin(
  { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity }: Bounds<number>,
  convert: (value: Scalar) => number,
): (value: Scalar) => boolean {
  return (value) => {
    const number = convert(value);
    return number > gt && number >= gte && number < lt && number <= lte;
  };
}
