// The rules of docs/queries.md, written for clarity alone. It shares no code with the engine.

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const list = (value) => (value === undefined ? [] : [value].flat());
const order = (a, b) => (a < b ? -1 : a > b ? 1 : 0);

function parse(text) {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Every value in a document under its dotted name. */
function flatten(value, name, out) {
  if (Array.isArray(value)) value.forEach((item) => flatten(item, name, out));
  else if (value !== null) out.push([name, value]);
  if (isObject(value)) {
    for (const [key, member] of Object.entries(value))
      flatten(member, name ? `${name}.${key}` : key, out);
  }
  return out;
}

function toRecord({ key, value, headers, timestamp, partition, offset }) {
  const json = parse(value?.toString() ?? null);
  const fields = [
    ...(isObject(json) ? flatten(json, '', []) : []),
    ...(key ? [['$key', key.toString()]] : []),
    ...headers.map((header) => [`$headers.${header.key}`, header.value.toString()]),
    ['$timestamp', timestamp],
    ['$partition', partition],
  ];
  const all = (field) => fields.filter(([name]) => name === field).map(([, found]) => found);
  const values = (field) => all(field).filter((found) => !isObject(found));
  return { json, timestamp, partition, offset, all, values };
}

const isIso = (value) => typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value);
const toNumber = (value) => {
  const parsed = typeof value === 'string' ? parse(value) : value;
  return typeof parsed === 'number' ? parsed : NaN;
};
const toTime = (value) => (isIso(value) ? Date.parse(value) : Math.floor(toNumber(value)));
const lower = (value) => String(value).toLowerCase();

function inRange(value, bounds) {
  const sample = Object.values(bounds)[0];
  const asText = (text) => (typeof text === 'string' ? text : NaN);
  const convert = isIso(sample) ? toTime : typeof sample === 'number' ? toNumber : asText;
  const tests = {
    gt: (a, b) => a > b,
    gte: (a, b) => a >= b,
    lt: (a, b) => a < b,
    lte: (a, b) => a <= b,
  };
  const converted = convert(value);
  return Object.entries(bounds).every(([name, bound]) => tests[name](converted, convert(bound)));
}

function shouldsWanted(bool) {
  const isAlone = list(bool?.must).length + list(bool?.filter).length === 0;
  return bool?.minimum_should_match ?? (isAlone && list(bool?.should).length > 0 ? 1 : 0);
}

function withoutIdleShoulds(key, value) {
  return key === 'bool' && shouldsWanted(value) === 0 ? { ...value, should: [] } : value;
}

function meets(record, { match, term, terms, prefix, range, exists, bool }) {
  const each = (clause, test) =>
    Object.entries(clause ?? {}).every(([field, given]) =>
      record.values(field).some((value) => test(value, given)),
    );
  const held = (clauses) => list(clauses).filter((clause) => meets(record, clause)).length;
  const must = [...list(bool?.must), ...list(bool?.filter)];
  return (
    each(match, (value, given) => lower(value) === lower(given)) &&
    each(term, (value, given) => value === given) &&
    each(terms, (value, given) => given.includes(value)) &&
    each(prefix, (value, given) => String(value).startsWith(given)) &&
    each(range, inRange) &&
    (!exists || record.all(exists.field).length > 0) &&
    held(must) === must.length &&
    held(bool?.must_not) === 0 &&
    held(bool?.should) >= shouldsWanted(bool)
  );
}

function sortKey(value) {
  if (typeof value === 'boolean') return [3, Number(value)];
  if (isIso(value)) return [1, Date.parse(value)];
  return Number.isNaN(toNumber(value)) ? [2, lower(value), value] : [0, toNumber(value)];
}

function compare(a, b, direction) {
  const isMissing = (value) => value === undefined || value === null;
  if (isMissing(a) || isMissing(b)) return Number(isMissing(a)) - Number(isMissing(b));
  const [first, second] = [sortKey(a), sortKey(b)];
  const sign = first.map((part, i) => order(part, second[i])).find(Boolean) ?? 0;
  return direction === 'desc' ? -sign : sign;
}

const byCriteria = (criteria, valueOf) => (a, b) =>
  criteria
    .map((criterion) => Object.entries(criterion)[0])
    .map(([field, direction]) =>
      compare(valueOf(a, field, direction), valueOf(b, field, direction), direction),
    )
    .find(Boolean) ?? 0;

function aggregate(records, aggregation) {
  const [kind, { field }] = Object.entries(aggregation)[0];
  const values = records.flatMap((record) => record.values(field));
  if (kind === 'cardinality') return new Set(values).size;
  const numbers = values.map(toNumber).filter(Number.isFinite).sort(order);
  const sum = numbers.reduce((a, b) => a + b, 0);
  const middle =
    (numbers[Math.floor((numbers.length - 1) / 2)] + numbers[Math.floor(numbers.length / 2)]) / 2;
  if (kind === 'percentiles') return { 50: numbers.length > 0 ? middle : null };
  const results = { sum, avg: sum / numbers.length, min: numbers[0], max: numbers.at(-1) };
  return Number.isFinite(results[kind]) ? results[kind] : null;
}

function keysOf(record, { field, interval, missing }) {
  const dayOf = (time) => `${new Date(time).toISOString().slice(0, 10)}T00:00:00.000Z`;
  const values = record.values(field);
  const keys = interval ? values.map(toTime).filter(Number.isFinite).map(dayOf) : values;
  return keys.length > 0 ? [...new Set(keys)] : list(missing);
}

function group(records, query, row) {
  const names = query.group_by.map((key) => key.as);
  const groups = new Map();
  for (const record of records) {
    const combinations = query.group_by.reduce(
      (sofar, key) => sofar.flatMap((start) => keysOf(record, key).map((one) => [...start, one])),
      [[]],
    );
    for (const id of combinations.map((keys) => JSON.stringify(keys))) {
      groups.set(id, [...(groups.get(id) ?? []), record]);
    }
  }
  const usual = query.group_by[0].interval ? [] : [{ count: 'desc' }];
  const criteria = [...(query.sort ?? usual), ...names.map((name) => ({ [name]: 'asc' }))];
  return [...groups]
    .sort(([a], [b]) => order(a, b))
    .map(([id, members]) => ({
      ...Object.fromEntries(JSON.parse(id).map((key, i) => [names[i], key])),
      ...row(members),
    }))
    .sort(byCriteria(criteria, (one, field) => one[field]))
    .slice(0, query.limit ?? (query.sort ? 10 : Infinity));
}

export function referenceAnswer(messages, query) {
  const { from = -Infinity, to = Infinity } = query.time_range ?? {};
  const inTime = messages
    .map(toRecord)
    .filter(({ timestamp }) => timestamp >= from && timestamp < to);
  const readsValue =
    query.type === 'search' || /"[abc](\.[abc])*"/.test(JSON.stringify(query, withoutIdleShoulds));
  const records = inTime.filter(
    (record) => (record.json !== undefined || !readsValue) && meets(record, query),
  );
  const notJson = inTime.filter(({ json }) => json === undefined).length;
  const row = (members) => ({
    count: members.length,
    ...Object.fromEntries(
      Object.entries(query.aggs ?? {}).map(([name, one]) => [name, aggregate(members, one)]),
    ),
  });
  if (query.type === 'count') return { notJson, result: row(records) };
  if (query.type === 'group') return { notJson, result: group(records, query, row) };

  const best = (record, field, direction) =>
    record.values(field).sort((a, b) => compare(a, b, direction))[0];
  const result = records
    .sort((a, b) => a.timestamp - b.timestamp || a.partition - b.partition || a.offset - b.offset)
    .sort(byCriteria(query.sort ?? [], best))
    .slice(0, query.limit ?? 10)
    .map(({ json }) => json);
  return { notJson, result };
}
