// The part of the zip format that binZip uses. Numbers are little-endian.
//   each entry:  local header (30 bytes), name, deflated data
//   each entry:  central header (46 bytes), name
//   end record (22 bytes)

import { damagedBody } from './body-format.js';

const LOCAL = { signature: 0x04034b50, bytes: 30 };
const CENTRAL = { signature: 0x02014b50, bytes: 46 };
const END = { signature: 0x06054b50, bytes: 22 };
const VERSION = 20;
const DEFLATED = 8;
/** 1 January 1980. The clock's date would make a replay differ. */
const DATE = 0x21;

export const EMPTY_ZIP_BYTES = END.bytes;

export interface ZipEntry {
  deflated: Buffer;
  /** Of the data before it was deflated, as is `size`. */
  crc: number;
  size: number;
}

/** Entries are named by their position, from 1. */
export function zipEntryBytes(entry: ZipEntry, position: number): number {
  return LOCAL.bytes + CENTRAL.bytes + 2 * String(position).length + entry.deflated.length;
}

export function writeZip(entries: readonly ZipEntry[]): Buffer {
  const total = entries.reduce((sum, entry, i) => sum + zipEntryBytes(entry, i + 1), END.bytes);
  const zip = Buffer.alloc(total);
  let at = 0;

  const starts = entries.map((entry, i) => {
    const start = at;
    zip.writeUInt32LE(LOCAL.signature, at);
    writeSharedFields(zip, at + 4, entry, String(i + 1));
    at += LOCAL.bytes + zip.write(String(i + 1), at + LOCAL.bytes);
    at += entry.deflated.copy(zip, at);
    return start;
  });

  const directoryStart = at;
  entries.forEach((entry, i) => {
    zip.writeUInt32LE(CENTRAL.signature, at);
    zip.writeUInt16LE(VERSION, at + 4);
    writeSharedFields(zip, at + 6, entry, String(i + 1));
    zip.writeUInt32LE(starts[i] ?? 0, at + 42);
    at += CENTRAL.bytes + zip.write(String(i + 1), at + CENTRAL.bytes);
  });

  zip.writeUInt32LE(END.signature, at);
  zip.writeUInt16LE(entries.length, at + 8);
  zip.writeUInt16LE(entries.length, at + 10);
  zip.writeUInt32LE(at - directoryStart, at + 12);
  zip.writeUInt32LE(directoryStart, at + 16);
  return zip;
}

// version:2 flags:2 method:2 time:2 date:2 crc:4 deflatedSize:4 size:4 nameLength:2
function writeSharedFields(zip: Buffer, at: number, entry: ZipEntry, name: string): void {
  zip.writeUInt16LE(VERSION, at);
  zip.writeUInt16LE(DEFLATED, at + 4);
  zip.writeUInt16LE(DATE, at + 8);
  zip.writeUInt32LE(entry.crc, at + 10);
  zip.writeUInt32LE(entry.deflated.length, at + 14);
  zip.writeUInt32LE(entry.size, at + 18);
  zip.writeUInt16LE(name.length, at + 22);
}

/** Reads the central directory, as Java leaves the sizes in local headers at zero. */
export function readZip(zip: Buffer): ZipEntry[] {
  const expect = (part: typeof END, at: number): void => {
    if (at < 0 || at + part.bytes > zip.length || zip.readUInt32LE(at) !== part.signature) {
      throw damagedBody('it is not a whole zip');
    }
  };
  const end = zip.length - END.bytes;
  expect(END, end);

  const entries: ZipEntry[] = [];
  let dataEnd = 0;
  for (let at = zip.readUInt32LE(end + 16); at !== end;) {
    expect(CENTRAL, at);
    if (zip.readUInt16LE(at + 10) !== DEFLATED) throw damagedBody('a zip entry is not deflated');
    const local = zip.readUInt32LE(at + 42);
    expect(LOCAL, local);
    if (local < dataEnd) throw damagedBody('its zip entries overlap');
    const start = local + LOCAL.bytes + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28);
    dataEnd = start + zip.readUInt32LE(at + 20);
    entries.push({
      deflated: zip.subarray(start, dataEnd),
      crc: zip.readUInt32LE(at + 16),
      size: zip.readUInt32LE(at + 24),
    });
    const nameAndNotes =
      zip.readUInt16LE(at + 28) + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
    at += CENTRAL.bytes + nameAndNotes;
  }
  if (entries.length !== zip.readUInt16LE(end + 10)) throw damagedBody('its zip lacks an entry');
  return entries;
}
