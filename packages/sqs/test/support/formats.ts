import { aes, binAes, binBase64, binZip, packed, plain } from '@millrace/sqs/receive';

export const key = 'a key of sixteen';
export const otherKey = 'another key, of 24 bytes';

export const formats = {
  plain: plain(),
  aes: aes({ key }),
  binBase64: binBase64(),
  binAes: binAes({ key }),
  binZip: binZip(),
  packed: packed(),
  'packed with a key': packed({ key }),
};

export const awkwardValues = [
  '',
  'commas, and: colons',
  '\uFEFFGrüße 河 🚣 \uFFFD',
  'tab\tand\r\nlines\n',
  '',
  'nul \0',
  '\uFFFF',
  'millrace:base64:QQ==',
  Buffer.from([0xff, 0xfe, 0x00, 0xc3]),
  '',
].map((value) => Buffer.from(value));

export const events = (count, from = 0) =>
  Array.from({ length: count }, (_, i) =>
    JSON.stringify({ id: from + i, user: `user-${((from + i) * 7919) % 10007}`, type: 'click' }),
  );

export const withCode = (code) => ({ name: 'MillraceError', code });
