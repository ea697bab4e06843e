import { damagedBody } from './body-format.js';

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;

export function base64Length(bytes: number): number {
  return Math.ceil(bytes / 3) * 4;
}

/** The most bytes whose Base64 fits in so many characters. */
export function base64Capacity(characters: number): number {
  return Math.floor(characters / 4) * 3;
}

/** Node's own decoder skips what it does not understand, which would hide a cut. */
export function fromBase64(text: string): Buffer {
  if (text.length % 4 === 0 && BASE64.test(text)) return Buffer.from(text, 'base64');
  throw damagedBody('it is not whole Base64');
}
