import { MillraceError, nearestName } from '@millrace/core';

export function invalidBridge(message: string): MillraceError {
  return new MillraceError('INVALID_BRIDGE', message);
}

/** One object of a bridge file. Its errors name keys and never values, as those may be secrets. */
export class ConfigSection {
  readonly #path: string;
  readonly #entries = new Map<string, { key: string; value: unknown }>();

  /** `given` may be JSON text: a file's, or a credential that was pasted as a string. */
  constructor(path: string, given: unknown) {
    this.#path = path;
    const title = path || 'The bridge';
    const object = typeof given === 'string' ? parseJson(title, given) : given;
    if (typeof object !== 'object' || object === null || Array.isArray(object)) {
      throw invalidBridge(`${title} must be a JSON object.`);
    }
    for (const [key, value] of Object.entries(object as Record<string, unknown>)) {
      const twin = this.#entries.get(canonical(key));
      if (twin && twin.value !== value)
        throw this.invalid(key, `is also given as ${twin.key}. Keep one`);
      this.#entries.set(canonical(key), { key, value });
    }
  }

  invalid(key: string, problem: string): MillraceError {
    return invalidBridge(`${this.#pathOf(key)} ${problem}.`);
  }

  /** A mistyped key would otherwise pass for one that was left out. */
  allowOnly(known: readonly string[]): this {
    const allowed = new Set(known.map(canonical));
    for (const [name, { key }] of this.#entries) {
      if (allowed.has(name)) continue;
      const nearest = nearestName(key, known);
      const advice = nearest ? `Is it ${nearest}? ` : '';
      throw this.invalid(
        key.slice(0, 40),
        `is not a setting. ${advice}The settings here are ${known.join(', ')}`,
      );
    }
    return this;
  }

  section(key: string): ConfigSection | undefined {
    const value = this.#value(key);
    return value === undefined ? undefined : new ConfigSection(this.#pathOf(key), value);
  }

  /** A lone object counts as a list of one. */
  sections(key: string): ConfigSection[] {
    const values: unknown[] = [this.#value(key) ?? []].flat();
    return values.map((value, index) => new ConfigSection(`${this.#pathOf(key)}[${index}]`, value));
  }

  text(key: string): string | undefined {
    const value = this.#value(key);
    if (value !== undefined && typeof value !== 'string')
      throw this.invalid(key, 'must be text in quotes');
    return value?.trim() || undefined;
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(key);
    const choice = choices.find((each) => canonical(each) === canonical(text ?? ''));
    if (text && !choice)
      throw this.invalid(key, `must be ${choices.map((each) => `"${each}"`).join(' or ')}`);
    return choice;
  }

  /** A positive whole number, in quotes or not, multiplied by `scale`. */
  count(key: string, scale: number): number | undefined {
    const value = this.#value(key);
    if (value === undefined) return undefined;
    const number =
      typeof value === 'string' && /^\s*\d+(\.0)?\s*$/.test(value) ? Number(value) : value;
    if (
      typeof number === 'number' &&
      number > 0 &&
      Number.isInteger(number) &&
      Number.isSafeInteger(number * scale)
    ) {
      return number * scale;
    }
    throw this.invalid(key, 'must be a whole number above 0, with no unit or separator');
  }

  missing(key: string): never {
    throw this.invalid(key, 'is missing');
  }

  #value(key: string): unknown {
    return this.#entries.get(canonical(key))?.value ?? undefined;
  }

  #pathOf(key: string): string {
    return this.#path ? `${this.#path}.${key}` : key;
  }
}

/** IBM itself writes both `apiKey` and `apikey`, `resourceInstanceId` and `resource_instance_id`. */
function canonical(name: string): string {
  return name.replace(/[\s_-]/g, '').toLowerCase();
}

function parseJson(title: string, given: string): unknown {
  const text = given.replace(/^\uFEFF/, '');
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the text, so only a position is taken from it.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const where = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw invalidBridge(
      `${title} is not valid JSON${where}. It must be one object in UTF-8 and nothing else, with ` +
        'straight double quotes, no comments and no comma after a last item.',
    );
  }
}
