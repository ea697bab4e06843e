import { messageOf, MillraceError, parseProperties } from '@millrace/core';
import { lineAndColumn } from '../text-position.js';

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/gs;
const MAX_CONFIG_LENGTH = 4 * 2 ** 20;

export function invalidConfig(message: string): MillraceError {
  return new MillraceError('INVALID_CONNECTOR_CONFIG', message);
}

/** A connector's settings as trimmed text, by key. Blank and null ones are left out. */
export function readSettings(source: string | object): Map<string, string> {
  const parsed = typeof source === 'string' ? parseText(source) : source;
  // Connect's REST API takes {name, config} to create a connector, and the bare config to update it.
  const { name, config } = parsed as { name?: unknown; config?: unknown };
  const isWrapped = typeof config === 'object' && config !== null;
  const entries = Object.entries<unknown>(isWrapped ? { name, ...config } : { ...parsed });
  return new Map(
    entries
      .map(([key, value]) => [key.trim(), textOf(key, value).trim()] as const)
      .filter(([, value]) => value !== ''),
  );
}

function textOf(key: string, value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'string') return value;
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (Array.isArray(value))
    return value.map((item) => textOf(key, item)).join(key === 'nsdb.kcql' ? '\n;' : ',');
  throw invalidConfig(`${key} must be text, but is an object.`);
}

function parseText(text: string): object {
  if (text.length > MAX_CONFIG_LENGTH) {
    throw invalidConfig(`A config may have ${MAX_CONFIG_LENGTH} characters at most.`);
  }
  // Connector docs print the JSON inside a shell command: echo '{...}' | curl ...
  const json = (/^\s*echo\s+'(\{.*\})\s*'/s.exec(text)?.[1] ?? text).replace(/^\uFEFF/, '');
  return /^[ \t]*\{/m.test(json) ? parseLenientJson(json) : parseStrictProperties(text);
}

/** Java takes quotes and a comment after a value as part of it, which would name the wrong db. */
function parseStrictProperties(text: string): object {
  const settings = parseProperties(text);
  for (const [key, value] of Object.entries(settings)) {
    if (/^(["']).*\1$/s.test(value))
      throw invalidConfig(`Remove the quotes around the value of ${key}.`);
    if (!/kcql$/i.test(key) && /\s#/.test(value)) {
      throw invalidConfig(`Move the comment after the value of ${key} to a line of its own.`);
    }
  }
  return settings;
}

/** Long KCQL is written over several lines of one string, which JSON forbids. */
function parseLenientJson(text: string): object {
  const escapeControls = (string: string): string =>
    string.replace(/[\r\n\t]/g, (character) => JSON.stringify(character).slice(1, -1));
  try {
    return JSON.parse(text.replace(JSON_STRING, escapeControls)) as object;
  } catch {
    throw invalidConfig(
      `The config is not valid JSON${placeOfError(text)}. Look for a comment, other text around it, or a missing or extra comma, quote or brace.`,
    );
  }
}

/** The parser's own message is not passed on, as it may quote the token. */
function placeOfError(text: string): string {
  try {
    JSON.parse(text.replace(JSON_STRING, (string) => string.replace(/[\r\n\t]/g, ' ')));
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const { line, column } = lineAndColumn(text, Number(position));
    if (position) return ` at line ${line}, column ${column}`;
  }
  return '';
}
