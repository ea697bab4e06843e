// PAR1, then for each column its dictionary and pages, then the footer, its length, and PAR1.
// A data page is its header and, compressed together: repetition levels, definition levels, values.

import { setImmediate } from 'node:timers/promises';
import { loadCodec } from '@millrace/core';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { writePlain } from 'hyparquet-writer/src/plain.js';
import type { Column, Page } from './column.js';
import { Dictionary } from './dictionary.js';
import type { Shredder } from './shredder.js';

const MAGIC = Buffer.from('PAR1');
const CODEC_NAMES = { none: 'UNCOMPRESSED', snappy: 'SNAPPY', gzip: 'GZIP', zstd: 'ZSTD' } as const;

export type ParquetCompression = keyof typeof CODEC_NAMES;

type PageHeader = Parameters<typeof writePageHeader>[1];
type Chunk = Parameters<typeof writeMetadata>[1]['row_groups'][number]['columns'][number];
type ChunkMetadata = NonNullable<Chunk['meta_data']>;

/** Writes columns as a file of one row group, compressing its pages off the event loop. */
export class ParquetFile {
  readonly #output = new ByteWriter();
  readonly #compression: ParquetCompression;
  /** What compression has saved so far. */
  #savedBytes = 0;

  constructor(compression: ParquetCompression) {
    this.#compression = compression;
  }

  async write({ elements, columns, rows }: Shredder): Promise<Uint8Array> {
    const output = this.#output;
    output.appendBytes(MAGIC);
    const chunks: Chunk[] = [];
    for (const column of rows > 0 ? columns : []) {
      chunks.push({
        file_offset: BigInt(output.offset),
        meta_data: await this.#writeColumn(column),
      });
    }
    const group = {
      columns: chunks,
      num_rows: BigInt(rows),
      total_byte_size: BigInt(output.offset - MAGIC.length + this.#savedBytes),
    };
    writeMetadata(output, {
      version: 1,
      created_by: 'millrace',
      schema: elements,
      num_rows: group.num_rows,
      row_groups: rows > 0 ? [group] : [],
      metadata_length: 0,
    });
    output.appendBytes(MAGIC);
    return output.getBytes();
  }

  async #writeColumn(column: Column): Promise<ChunkMetadata> {
    const output = this.#output;
    const [start, savedBefore] = [output.offset, this.#savedBytes];
    column.endPage();
    const indexedPages =
      column.element.type === 'BYTE_ARRAY' ? await this.#writeDictionary(column) : [];
    const dataStart = output.offset;
    let [slots, nulls] = [0, 0];
    for (const [i, page] of column.pages.entries()) {
      const indexes = indexedPages[i];
      const header = {
        num_values: page.definitions.length,
        encoding: indexes ? 'RLE_DICTIONARY' : 'PLAIN',
        definition_level_encoding: 'RLE',
        repetition_level_encoding: 'RLE',
      } as const;
      await this.#writePage(
        { type: 'DATA_PAGE', data_page_header: header },
        pageBody(column, page, indexes),
      );
      slots += page.definitions.length;
      nulls += countBelow(page.definitions, column.maxDefinition);
    }
    return {
      type: column.element.type ?? 'BYTE_ARRAY',
      encodings: dataStart > start ? ['PLAIN', 'RLE', 'RLE_DICTIONARY'] : ['PLAIN', 'RLE'],
      path_in_schema: column.path,
      codec: CODEC_NAMES[this.#compression],
      num_values: BigInt(slots),
      total_compressed_size: BigInt(output.offset - start),
      total_uncompressed_size: BigInt(output.offset - start + this.#savedBytes - savedBefore),
      dictionary_page_offset: dataStart > start ? BigInt(start) : undefined,
      data_page_offset: BigInt(dataStart),
      statistics: { ...boundsOf(column), null_count: BigInt(nulls) },
    };
  }

  /** Resolves with the indexes of the first pages, as many as one dictionary can serve. */
  async #writeDictionary({ pages }: Column): Promise<number[][]> {
    const dictionary = new Dictionary();
    const indexedPages: number[][] = [];
    for (const { values } of pages) {
      const indexes = dictionary.indexesOf(values);
      if (!indexes) break;
      if (indexedPages.push(indexes) > 1) await setImmediate();
    }
    const valueCount = indexedPages.reduce((sum, { length }) => sum + length, 0);
    if (dictionary.size * 2 >= valueCount) return [];
    const header = { num_values: dictionary.size, encoding: 'PLAIN' } as const;
    await this.#writePage(
      { type: 'DICTIONARY_PAGE', dictionary_page_header: header },
      dictionary.entries.bytes,
    );
    return indexedPages;
  }

  async #writePage(
    header: Pick<PageHeader, 'type'> & Partial<PageHeader>,
    body: Uint8Array,
  ): Promise<void> {
    const compression = this.#compression;
    const stored =
      compression === 'none' ? body : await (await loadCodec(compression)).compress(body);
    const sizes = { uncompressed_page_size: body.length, compressed_page_size: stored.length };
    writePageHeader(this.#output, { ...header, ...sizes });
    this.#output.appendBytes(stored);
    this.#savedBytes += body.length - stored.length;
    await setImmediate();
  }
}

function pageBody(column: Column, page: Page, indexes: number[] | undefined): Uint8Array {
  const body = new ByteWriter(indexes ? 1024 : page.values.length + 1024);
  if (column.maxRepetition > 0) writeLevels(body, page.repetitions, column.maxRepetition);
  writeLevels(body, page.definitions, column.maxDefinition);
  if (indexes) {
    const width = bitWidth(indexes.reduce((max, index) => Math.max(max, index), 1));
    body.appendUint8(width);
    writeRleBitPackedHybrid(body, indexes, width);
  } else if (column.element.type === 'BOOLEAN') {
    const booleans: boolean[] = [];
    for (const byte of page.values) booleans.push(byte === 1);
    writePlain(body, booleans, 'BOOLEAN', undefined);
  } else body.appendBytes(page.values);
  return body.getBytes();
}

function writeLevels(body: ByteWriter, levels: Buffer, maxLevel: number): void {
  const lengthAt = body.index;
  body.appendUint32(0);
  const length = writeRleBitPackedHybrid(body, levels, bitWidth(maxLevel));
  body.view.setUint32(lengthAt, length, true);
}

function bitWidth(maxValue: number): number {
  return 32 - Math.clz32(maxValue);
}

function countBelow(levels: Buffer, maxLevel: number): number {
  let count = 0;
  for (let i = 0; i < levels.length; i++) if (levels[i] !== maxLevel) count++;
  return count;
}

/** They let an engine skip the file. */
function boundsOf({ element, min, max }: Column): ChunkMetadata['statistics'] {
  if (min > max) return {};
  if (element.type === 'INT64') return { min_value: BigInt(min), max_value: BigInt(max) };
  // The format wants a zero to bound both of its signs.
  return { min_value: Number(min) || -0, max_value: Number(max) || 0 };
}
