import { MillraceError, nearestName } from '@millrace/core';
import { LineCounter, parseDocument } from 'yaml';

const SECTIONS = {
  awsParms: ['queue', 'region', 'credentials', 'dedupPrefix', 'disableXmit'],
  kafkaParms: ['bootstrap.servers', 'group.id', 'topics'],
  dataProcessing: [
    'outTest',
    'binSize',
    'binTime',
    'binZip',
    'binBase64',
    'binAES',
    'AES',
    'AESPW',
  ],
} as const;

type Section = keyof typeof SECTIONS;
export type Setting = (typeof SECTIONS)[Section][number];

const SECTION_NAMES = Object.keys(SECTIONS) as Section[];
const MAX_FILE_LENGTH = 64 * 1024;
const UP_TO_VALUE = /^[\w. \u00A0]*:?[ \u00A0]*/gm;
const NOTHING = /^(~|null|\s*)$/i;

export function configError(message: string, cause?: unknown): MillraceError {
  return new MillraceError('SQS_INVALID_CONFIG', message, { cause });
}

/** The settings of a KafkaToSQS file. No error quotes a value, as a stray one may be the key. */
export class Settings {
  readonly #values = new Map<Setting, unknown>();

  constructor(yamlText: string) {
    for (const [section, content] of membersOf(parseYaml(yamlText), SECTION_NAMES, 'The file')) {
      for (const [name, value] of membersOf<Setting>(content, SECTIONS[section], section)) {
        this.#values.set(name, value);
      }
    }
  }

  /** Exactly as typed. */
  raw(name: Setting): string | undefined {
    const value = this.#values.get(name);
    if (isNothing(value)) return undefined;
    if (typeof value === 'string') return value;
    throw configError(`${pathOf(name)} must be one value. Put it in quotes.`);
  }

  text(name: Setting): string | undefined {
    return this.raw(name)?.trim();
  }

  required(name: Setting): string {
    return this.text(name) ?? missing(name);
  }

  /** Separated by commas, or a YAML list. */
  list(name: Setting): string[] {
    const parts = [this.#values.get(name)].flat().filter((part) => !isNothing(part));
    if (!parts.every((part) => typeof part === 'string')) {
      throw configError(`${pathOf(name)} must be names with commas between them.`);
    }
    const items = new Set(parts.flatMap((part) => part.split(',')).map((item) => item.trim()));
    items.delete('');
    return items.size > 0 ? [...items] : missing(name);
  }

  flag(name: Setting): boolean {
    const text = this.text(name) ?? 'false';
    if (/^true$/i.test(text)) return true;
    if (/^(false|no|off)$/i.test(text)) return false;
    // YAML reads "yes" as true and KafkaToSQS as false.
    throw configError(`${pathOf(name)} must be true or false.`);
  }

  count(name: Setting, unit: string): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (/^\d{1,9}(\.0)?$/.test(text) && Number(text) > 0) return Number(text);
    throw configError(
      `${pathOf(name)} must be a whole number of ${unit}, from 1, in digits alone.`,
    );
  }
}

function parseYaml(text: string): unknown {
  if (text.length > MAX_FILE_LENGTH) {
    throw configError(
      `The file is longer than ${MAX_FILE_LENGTH} characters. Is it the right one?`,
    );
  }
  if (text.trim() === '') throw configError('The file is empty.');
  // The parser knows neither a lone CR nor the no-break spaces of text copied from a web page.
  const yaml = text
    .replace(/\r\n?/g, '\n')
    .replace(UP_TO_VALUE, (lead) => lead.replaceAll('\u00A0', ' '));
  const lineCounter = new LineCounter();
  // The failsafe schema makes no numbers, so an all-digit key keeps every digit.
  const document = parseDocument(yaml, { schema: 'failsafe', lineCounter, logLevel: 'error' });
  const advice = 'Check the indentation, and quote a value that has punctuation.';
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const { line } = lineCounter.linePos(fault.pos[0]);
    const kind = fault.code.toLowerCase().replaceAll('_', ' ');
    throw configError(`Line ${line} is not valid YAML (${kind}). ${advice}`);
  }
  try {
    return document.toJS();
  } catch {
    throw configError(`A value that starts with * names no usable YAML anchor. ${advice}`);
  }
}

function membersOf<Name extends string>(
  mapping: unknown,
  known: readonly Name[],
  where: string,
): Map<Name, unknown> {
  const members = new Map<Name, unknown>();
  if (isNothing(mapping)) return members;
  if (typeof mapping !== 'object' || Array.isArray(mapping)) {
    throw configError(`${where} must hold lines of "name: value", for ${known.join(', ')}.`);
  }
  for (const [typed, value] of Object.entries(mapping as object)) {
    const name = known.find((each) => each.toLowerCase() === typed.trim().toLowerCase());
    if (!name) throw unknownName(typed, known, where);
    if (members.has(name)) throw configError(`${where} has ${name} twice. Remove one.`);
    members.set(name, value);
  }
  return members;
}

function unknownName(typed: string, known: readonly string[], where: string): MillraceError {
  // A missing space or colon makes the value part of the name.
  const name = /^(AESPW|[a-z._-]*)/i.exec(typed)?.[0] ?? '';
  const home = sectionOf(name);
  const nearest = nearestName(name, known);
  const advice =
    home && home !== where
      ? `Indent it under ${home}.`
      : nearest
        ? `Did you mean "${nearest}:"?`
        : `It takes ${known.join(', ')}.`;
  const shown = name === typed ? name : `${name}...`;
  return configError(`${where} has the unknown setting "${shown}". ${advice}`);
}

function isNothing(value: unknown): boolean {
  return (
    value === undefined || value === null || (typeof value === 'string' && NOTHING.test(value))
  );
}

function sectionOf(name: string): Section | undefined {
  return SECTION_NAMES.find((section) => SECTIONS[section].some((each) => each === name));
}

function pathOf(name: Setting): string {
  return `${sectionOf(name) ?? ''}.${name}`;
}

export function missing(name: Setting): never {
  throw configError(`${pathOf(name)} is missing.`);
}
