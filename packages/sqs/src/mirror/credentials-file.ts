import { readFileSync } from 'node:fs';
import { messageOf, parseProperties } from '@millrace/core';
import { configError } from './settings.js';

/** Reads Java properties with `accessKey` and `secretKey`. */
export function readCredentials(path: string): { accessKeyId: string; secretAccessKey: string } {
  let properties: [string, string][];
  try {
    properties = Object.entries(parseProperties(readFileSync(path, 'utf8')));
  } catch (cause) {
    throw configError(`The credentials file ${path} cannot be read: ${messageOf(cause)}`, cause);
  }

  const find = (name: string): string => {
    const found = properties.findLast(([key]) => key.toLowerCase() === name.toLowerCase());
    // Java would keep the quotes, but no AWS key has any.
    const value = found?.[1].replace(/^(["'])(.*)\1$/, '$2');
    if (!value) {
      throw configError(`The credentials file ${path} needs a line "${name}: ...", in UTF-8.`);
    }
    if (/^[\w+/=.~-]+$/.test(value)) return value;
    throw configError(
      `${name} in ${path} has a space or a character that no AWS key has. ` +
        'Put nothing after the key on its line.',
    );
  };
  return { accessKeyId: find('accessKey'), secretAccessKey: find('secretKey') };
}
