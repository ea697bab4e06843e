/** A copy of a value with only these dotted fields; undefined if it has none of them. */
export function keepFields(value: unknown, fields: readonly string[]): unknown {
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) {
    const items = value
      .map((item) => keepFields(item, fields))
      .filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  const kept = Object.entries(value).flatMap(([key, member]: [string, unknown]) => {
    if (fields.includes(key)) return [[key, member]];
    const inner = fields.flatMap((field) =>
      field.startsWith(`${key}.`) ? field.slice(key.length + 1) : [],
    );
    const part = inner.length > 0 ? keepFields(member, inner) : undefined;
    return part === undefined ? [] : [[key, part]];
  });
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
