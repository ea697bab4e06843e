import { messageOf, MillraceError } from '@millrace/core';
import { compareText } from '../values.js';
import { allOf, CONDITION_KEYS, ConditionParser, distinctAndSorted } from './parse-conditions.js';
import { parseInterval, parseTimeRange, parseTimeZone } from './parse-time.js';
import { Place } from './place.js';
import type { Condition, GroupKey, GroupPlan, Measure, Plan, SearchPlan, SortKey } from './plan.js';

export const QUERY_TYPES = ['count', 'search', 'group'] as const;

const COMMON_KEYS = ['type', 'query', 'time_range', ...CONDITION_KEYS];
const KEYS_BY_TYPE = {
  count: [...COMMON_KEYS, 'aggs'],
  search: [...COMMON_KEYS, 'sort', 'limit', '_source'],
  group: [...COMMON_KEYS, 'sort', 'limit', 'group_by', 'aggs'],
};
const MEASURES = ['sum', 'avg', 'min', 'max', 'cardinality', 'percentiles'] as const;

const DEFAULT_LIMIT = 10;
const DEFAULT_PERCENTS = [1, 5, 25, 50, 75, 95, 99];
const DEFAULT_EXACT_DISTINCT = 10_000;
const MAX_EXACT_DISTINCT = 1_000_000;
const MAX_KEYS = 16;
const MAX_LIST_LENGTH = 256;

/** Checks a query, adds the conditions that its host imposes, and gives it its one spelling. */
export function parseQuery(query: unknown, filter: unknown, maxResults: number): Plan {
  const place = new Place(query);
  const type = place.get('type').oneOf(QUERY_TYPES);
  place.allow(KEYS_BY_TYPE[type]);

  const parser = new ConditionParser();
  const where = allOf([
    parser.parseAmongOthers(place),
    ...(place.get('query').isGiven ? [parser.parse(place.get('query'))] : []),
    ...(filter === undefined ? [] : [parseFilter(filter)]),
  ]);
  const time = parseTimeRange(place.get('time_range'));
  const plan: Plan = {
    where,
    time,
    ...(type === 'search' ? search(place) : grouping(place, type)),
  };
  if ((plan.limit ?? 0) > maxResults) {
    throw new MillraceError(
      'TOO_MANY_RESULTS',
      `The query's limit is above the ${maxResults} results that maxResults allows. Ask for fewer.`,
    );
  }
  return plan;
}

/** A fault here is the host's, so it has a code of its own, whose message no client is shown. */
function parseFilter(filter: unknown): Condition {
  try {
    return new ConditionParser(true).parse(new Place(filter, 'the imposed filter'));
  } catch (cause) {
    throw new MillraceError('INVALID_FILTER', messageOf(cause), { cause });
  }
}

function search(place: Place): Omit<SearchPlan, 'where' | 'time'> {
  const { sort, limit = DEFAULT_LIMIT } = parseSort(place);
  const source = place.get('_source');
  const fields = source.items(MAX_LIST_LENGTH).map((item) => item.field());
  return {
    type: 'search',
    sort,
    limit,
    source: source.isGiven ? distinctAndSorted(fields) : undefined,
  };
}

function grouping(place: Place, type: GroupPlan['type']): Omit<GroupPlan, 'where' | 'time'> {
  const names = new Set(['count']);
  const claim = (name: string, at: Place): string => {
    if (names.has(name)) {
      at.fail(`the result already has a "${name}". Rename the aggregation, or the key with "as"`);
    }
    names.add(name);
    return name;
  };
  const groupBy = place.get('group_by');
  const keys = groupBy.items(MAX_KEYS).map((item) => {
    const key = parseGroupKey(item);
    claim(key.name, item);
    return key;
  });
  if (type === 'group' && keys.length === 0) groupBy.expected('{ "field": ... } or a list of them');

  const aggs = place.get('aggs');
  const measures = (aggs.isGiven ? aggs.entries() : [])
    .map(([name, body]) => parseMeasure(claim(name, body), body))
    .sort((a, b) => compareText(a.name, b.name));
  if (measures.length > MAX_LIST_LENGTH) aggs.fail(`at most ${MAX_LIST_LENGTH} are allowed`);
  for (const { name, of } of measures) if (of === 'percentiles') names.delete(name);

  const { sort, limit } = parseSort(place, [...names]);
  if (sort.length > 0) return { type, keys, measures, sort, limit: limit ?? DEFAULT_LIMIT };
  const byTimeOrCount = keys[0]?.buckets ? [] : [{ field: 'count', descending: true }];
  return { type, keys, measures, sort: byTimeOrCount, limit };
}

function parseGroupKey(place: Place): GroupKey {
  if (typeof place.value === 'string') return { field: place.field(), name: place.value };
  place.allow(['field', 'as', 'missing', 'interval', 'time_zone']);
  const field = place.get('field').field();
  const as = place.get('as');
  const key: GroupKey = { field, name: as.isGiven ? as.text() : field };
  if (place.get('missing').isGiven) key.missing = place.get('missing').scalar();
  if (place.get('interval').isGiven || place.get('time_zone').isGiven) {
    key.buckets = {
      interval: parseInterval(place.get('interval')),
      timeZone: parseTimeZone(place.get('time_zone')),
    };
  }
  return key;
}

function parseMeasure(name: string, place: Place): Measure {
  place.allow(MEASURES);
  const [of, another] = MEASURES.filter((key) => place.get(key).isGiven);
  if (!of || another) return place.fail(`give exactly one of ${MEASURES.join(', ')}`);
  const body = place.get(of);
  const field = body.get('field').field();
  if (of === 'cardinality') {
    const given = body.allow(['field', 'precision_threshold']).get('precision_threshold');
    const exactUpTo = given.isGiven ? given.integer(0, MAX_EXACT_DISTINCT) : DEFAULT_EXACT_DISTINCT;
    return { name, field, of, exactUpTo };
  }
  if (of === 'percentiles') {
    const given = body.allow(['field', 'percents']).get('percents').items(MAX_LIST_LENGTH);
    const percents = new Set(
      given.length > 0 ? given.map((one) => one.number(0, 100)) : DEFAULT_PERCENTS,
    );
    return { name, field, of, percents: [...percents].sort((a, b) => a - b) };
  }
  body.allow(['field']);
  return { name, field, of };
}

/** The limit stands beside `sort` or, as Kappa has it, inside a criterion. */
function parseSort(query: Place, sortable?: string[]): { sort: SortKey[]; limit?: number } {
  const sort: SortKey[] = [];
  const limits = [query.get('limit')];
  const add = (field: string, at: Place, order?: Place): void => {
    if (sortable && !sortable.includes(field)) at.fail(`groups sort by ${sortable.join(', ')}`);
    const descending = order?.isGiven === true && order.oneOf(['asc', 'desc']) === 'desc';
    sort.push({ field: at.field(field), descending });
  };
  for (const criterion of query.get('sort').items(MAX_KEYS)) {
    if (typeof criterion.value === 'string') {
      add(criterion.value, criterion);
      continue;
    }
    const [entry, another] = criterion.entries();
    if (!entry || another) return criterion.fail('give one field in each item of the sort list');
    const [field, body] = entry;
    if (body.isObject) limits.push(body.allow(['order', 'limit']).get('limit'));
    add(field, body, body.isObject ? body.get('order') : body);
  }

  let limit: number | undefined;
  for (const place of limits.filter((one) => one.isGiven)) {
    const given = place.integer(0, Number.MAX_SAFE_INTEGER);
    if (given !== (limit ?? given)) place.fail(`the query already has the limit ${limit ?? 0}`);
    limit = given;
  }
  return { sort, limit };
}
