import { nearestName } from '../../config-text/nearest-name.js';
import { MillraceError } from '../../errors.js';
import { canonicalKey, KNOWN_KEYS, type PscKey } from './psc-keys.js';

/** Lists are joined with commas. Null, undefined and empty text leave a key unset. */
export type PscProperties = Readonly<
  Record<string, string | number | boolean | readonly string[] | null | undefined>
>;

export function configError(message: string, cause?: unknown): MillraceError {
  return new MillraceError('INVALID_CONFIG', message, { cause });
}

/** Checks the keys, and gives the set ones by their canonical names. */
export function checkedEntries(properties: PscProperties): Map<string, string> {
  const entries = new Map<string, string>();
  for (const [typed, given] of Object.entries(properties)) {
    const key = canonicalKey(typed);
    if (!KNOWN_KEYS.has(key)) throw unknownKeyError(typed, key);
    const value = String(given ?? '').trim();
    if (value === '') continue;
    if ((entries.get(key) ?? value) !== value) {
      throw configError(`${key} is set twice, once as ${typed}, to different values. Keep one.`);
    }
    entries.set(key, value);
  }
  return entries;
}

function unknownKeyError(typed: string, key: string): MillraceError {
  const inSection = [`psc.consumer.${key}`, `psc.producer.${key}`].map(canonicalKey);
  const nearest = inSection.find((each) => KNOWN_KEYS.has(each)) ?? nearestName(key, KNOWN_KEYS);
  const remedy = nearest
    ? `Did you mean ${nearest}?`
    : 'Remove it, and check that the file is UTF-8.';
  return new MillraceError(
    'UNKNOWN_CONFIG_KEY',
    `Unknown key ${JSON.stringify(typed.slice(0, 100))}. ${remedy}`,
  );
}

function unquoted(text: string): string {
  return /^(["'])(.*)\1$/s.exec(text)?.[2] ?? text;
}

/** The values under one prefix. Each getter gives undefined for a key that is not set. */
export class PscValues {
  readonly #entries: ReadonlyMap<string, string>;
  readonly #prefix: string;

  constructor(entries: ReadonlyMap<string, string>, prefix: string) {
    this.#entries = entries;
    this.#prefix = prefix;
  }

  nameOf(key: PscKey): string {
    return this.#prefix + key;
  }

  /** Exactly as written, and never shown in an error. */
  secret(key: PscKey): string | undefined {
    return this.#entries.get(this.nameOf(key));
  }

  /** Java would keep quotes and a trailing comment as part of a name, which is seldom meant. */
  name(key: PscKey): string | undefined {
    const text = this.secret(key);
    if (text === undefined || (text === unquoted(text) && !/\s[#;]|\s\/\//.test(text))) return text;
    throw this.invalid(key, 'be written with no quotes around it and no comment after it');
  }

  list(key: PscKey): string[] | undefined {
    const text = this.secret(key);
    if (text === undefined) return undefined;
    const items = (/^(["'])[^"']*\1$/.test(text) ? unquoted(text) : text).split(',');
    return items.map((item) => unquoted(item.trim())).filter(Boolean);
  }

  integer(key: PscKey, minimum = 1): number | undefined {
    const text = this.secret(key);
    if (text === undefined) return undefined;
    const value = /^\+?\d{1,15}$/.test(unquoted(text)) ? Number(unquoted(text)) : NaN;
    if (value >= minimum) return value;
    throw this.invalid(key, `be a whole number of at least ${minimum}, in digits alone`);
  }

  /** The choices are keyed in lower case. */
  choice<T>(key: PscKey, choices: Readonly<Record<string, T>>): T | undefined {
    const text = this.secret(key);
    return text === undefined ? undefined : this.pick(key, unquoted(text), choices);
  }

  pick<T>(key: PscKey, text: string, choices: Readonly<Record<string, T>>): T {
    const chosen = text.toLowerCase();
    if (Object.hasOwn(choices, chosen)) return choices[chosen] as T;
    throw this.invalid(key, `be one of ${Object.keys(choices).join(', ')}`);
  }

  invalid(key: PscKey, requirement: string): MillraceError {
    return configError(
      `${this.nameOf(key)} must ${requirement}, but is ${JSON.stringify(this.secret(key))}.`,
    );
  }
}

/** Choices that stand for themselves. */
export function choicesOf<T extends string>(names: readonly T[]): Record<string, T> {
  return Object.fromEntries(names.map((name) => [name, name]));
}

/** Leaves out what is undefined, so that spreading the result erases nothing. */
export function defined<T extends object>(options: T): T {
  return Object.fromEntries(
    Object.entries(options).filter(([, value]) => value !== undefined),
  ) as T;
}
