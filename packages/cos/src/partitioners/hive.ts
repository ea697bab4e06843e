/** What Hive and Spark write for a null or empty value. */
const NO_VALUE = '__HIVE_DEFAULT_PARTITION__';

const ESCAPED = /[\x00-\x1f\x7f"#%'*/:=?\\{[\]^]/g;

export function escapePathName(text: string): string {
  // Far cheaper than a replacement that finds nothing.
  if (text.search(ESCAPED) < 0) return text;
  return text.replace(ESCAPED, (character) => {
    return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  });
}

/**
 * One level of a Hive table's folders, escaped as Hive does. No value can make it leave its parent.
 * @example
 * hiveFolder('tenant', 'a/b'); // 'tenant=a%2Fb'
 */
export function hiveFolder(column: string, value: string | null | undefined): string {
  return `${escapePathName(column)}=${value ? escapePathName(value) : NO_VALUE}`;
}
