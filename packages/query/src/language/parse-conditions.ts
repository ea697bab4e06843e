import { asNumber, compareText, fold } from '../values.js';
import type { Place } from './place.js';
import type { Bounds, Condition } from './plan.js';
import type { Scalar } from './query.js';

const MAX_CONDITIONS = 1024;
const MAX_DEPTH = 20;
const MAX_TERMS = 65_536;

const FIELD_CONDITIONS: Record<string, (field: string, place: Place) => Condition> = {
  match: (field, place) => oneOf(field, [place.scalar()], true),
  terms: (field, place) =>
    oneOf(
      field,
      (place.isGiven ? place.items(MAX_TERMS) : place.expected('a list')).map((item) =>
        item.scalar(),
      ),
      false,
    ),
  term(field, place) {
    const { value, folded } = valueAndCase(place);
    return oneOf(field, [value.scalar()], folded);
  },
  prefix(field, place) {
    const { value, folded } = valueAndCase(place);
    return { is: 'prefixed', field, prefix: folded ? fold(value.text()) : value.text(), folded };
  },
  range,
};

export const CONDITION_KEYS = [...Object.keys(FIELD_CONDITIONS), 'exists', 'bool', 'match_all'];

/** Reads the conditions of one query, and keeps count of them. */
export class ConditionParser {
  private count = 0;

  /** A filter that guards data must not let all through because a list or a value was empty. */
  constructor(private readonly isGuard = false) {}

  /** Reads an object that holds nothing but conditions. */
  parse(place: Place, depth = 0): Condition {
    const condition = this.parseAmongOthers(place.allow(CONDITION_KEYS), depth);
    const holdsAlways = condition.is === 'atLeast' && condition.count === 0;
    if (this.isGuard && holdsAlways && !place.get('match_all').isGiven) {
      place.fail('this would let every record through. If that is meant, use match_all');
    }
    return condition;
  }

  parseAmongOthers(place: Place, depth = 0): Condition {
    if (depth > MAX_DEPTH) place.fail(`bool is nested more than ${MAX_DEPTH} deep`);
    this.countOne(place);
    const conditions: Condition[] = [];
    for (const [key, body] of place.entries()) {
      if (!CONDITION_KEYS.includes(key) || !body.isGiven) continue;
      const parseField = FIELD_CONDITIONS[key];
      if (parseField) {
        for (const [field, operand] of body.entries()) {
          this.countOne(operand);
          conditions.push(parseField(operand.field(field), operand));
        }
      } else if (key === 'exists') {
        conditions.push({ is: 'present', field: body.allow(['field']).get('field').field() });
      } else if (key === 'bool') {
        conditions.push(this.bool(body, depth));
      } else {
        body.allow([]);
      }
    }
    return allOf(conditions);
  }

  private bool(place: Place, depth: number): Condition {
    place.allow(['must', 'filter', 'should', 'must_not', 'minimum_should_match']);
    const clauses = (key: string): Condition[] =>
      place
        .get(key)
        .items(MAX_CONDITIONS)
        .map((item) => this.parse(item, depth + 1));
    const required = [...clauses('must'), ...clauses('filter')];
    const optional = clauses('should');
    const minimum = place.get('minimum_should_match');
    const hasChoice = this.isGuard ? place.get('should').isGiven : optional.length > 0;
    const usual = required.length === 0 && hasChoice ? 1 : 0;
    return allOf([
      ...required,
      ...clauses('must_not').map((of): Condition => ({ is: 'not', of })),
      atLeast(minimum.isGiven ? minimum.integer(0, optional.length) : usual, optional),
    ]);
  }

  private countOne(place: Place): void {
    if (++this.count <= MAX_CONDITIONS) return;
    place.fail(`a query has at most ${MAX_CONDITIONS} conditions. For many values, use terms`);
  }
}

export function allOf(conditions: readonly Condition[]): Condition {
  const parts = distinctAndSorted(
    conditions.flatMap((one) =>
      one.is === 'atLeast' && one.count === one.of.length ? one.of : one,
    ),
  );
  return parts.length === 1 && parts[0]
    ? parts[0]
    : { is: 'atLeast', count: parts.length, of: parts };
}

function atLeast(count: number, conditions: readonly Condition[]): Condition {
  if (count === 0) return allOf([]);
  if (count === conditions.length) return allOf(conditions);
  const of = conditions.toSorted((a, b) => compareText(JSON.stringify(a), JSON.stringify(b)));
  return { is: 'atLeast', count, of };
}

export function distinctAndSorted<Item>(items: readonly Item[]): Item[] {
  const byText = new Map(items.map((item) => [JSON.stringify(item), item]));
  return [...byText].sort(([a], [b]) => compareText(a, b)).map(([, item]) => item);
}

function oneOf(field: string, values: Scalar[], folded: boolean): Condition {
  return {
    is: 'oneOf',
    field,
    values: distinctAndSorted(folded ? values.map(fold) : values),
    folded,
  };
}

function valueAndCase(place: Place): { value: Place; folded: boolean } {
  if (!place.isObject) return { value: place, folded: false };
  place.allow(['value', 'case_insensitive']);
  return { value: place.get('value'), folded: place.get('case_insensitive').flag() };
}

const BOUND_KEYS = ['gt', 'gte', 'lt', 'lte'];

/** Text that is meant as a time. If it is not one, comparing it as text would hide the mistake. */
const TIME_LIKE = [
  /^\s*now($|[-+/])/,
  /^\s*(\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?\/\d\d?\/\d\d)/,
  /^.{0,16}\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b.{0,8}\d{4}/i,
];

/** The bounds say how values are compared: as times, as numbers, or as text. */
function range(field: string, place: Place): Condition {
  place.allow([...BOUND_KEYS, 'as']);
  const keys = BOUND_KEYS.filter((key) => place.get(key).isGiven);
  if (keys.length === 0) place.fail('a range needs gt, gte, lt or lte');
  const values = keys.map((key) => place.get(key).value);
  const boundsBy = <Value>(read: (bound: Place) => Value): Bounds<Value> =>
    Object.fromEntries(keys.map((key) => [key, read(place.get(key))]));

  if (place.get('as').isGiven) {
    place.get('as').oneOf(['text']);
    return { is: 'textWithin', field, bounds: boundsBy((bound) => bound.text()) };
  }
  if (field === '$timestamp' || values.some(isMeantAsTime)) {
    return { is: 'timeWithin', field, bounds: boundsBy((bound) => bound.time()) };
  }
  if (values.every((value) => typeof value === 'string') && values.some(isPlainText)) {
    return { is: 'textWithin', field, bounds: boundsBy((bound) => bound.text()) };
  }
  const bounds = boundsBy((bound) => {
    const number = asNumber(bound.value);
    return Number.isFinite(number)
      ? number
      : bound.expected('a number, a time or text, the same in all bounds');
  });
  return { is: 'numberWithin', field, bounds };
}

function isMeantAsTime(value: unknown): boolean {
  if (typeof value !== 'string') return value instanceof Date;
  return TIME_LIKE.some((pattern) => pattern.test(value));
}

function isPlainText(value: unknown): boolean {
  return Number.isNaN(asNumber(value));
}
