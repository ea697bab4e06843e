import { choiceOption, loadCodec } from '@millrace/core';
import { asStock } from '../../stock.js';
import type { ObjectEncoder } from '../encoder.js';
import type { TypedOptions } from '../typed/exact-values.js';
import type { ParquetCompression } from './file-writer.js';
import type { ParquetSchema } from './schema.js';
import { Shredder } from './shredder.js';

export interface ParquetOptions extends TypedOptions {
  schema: ParquetSchema;
  /** Of the pages inside the file. Default `'snappy'`. */
  compression?: ParquetCompression;
}

/**
 * Writes JSON values as the rows of Parquet files. A record that does not fit is rejected.
 * @example
 * parquet({ schema: { id: 'int64', at: 'timestamp', tags: ['string'], user: { name: 'string' } } });
 */
export function parquet(options: ParquetOptions): ObjectEncoder {
  const { schema, compression = 'snappy', extraFields = 'reject' } = options;
  choiceOption('compression', compression, ['snappy', 'zstd', 'gzip', 'none']);
  choiceOption('extraFields', extraFields, ['reject', 'drop']);
  const newShredder = (): Shredder => new Shredder(schema, { extraFields });
  // A bad schema throws here.
  newShredder();
  return asStock<ObjectEncoder>({
    extension: '.parquet',
    contentType: 'application/vnd.apache.parquet',
    async prepare() {
      await import('./file-writer.js');
      if (compression !== 'none') await loadCodec(compression);
    },
    open(context) {
      const shredder = newShredder();
      return {
        write: (batch) => shredder.add(batch, context),
        async end() {
          const { ParquetFile } = await import('./file-writer.js');
          return new ParquetFile(compression).write(shredder);
        },
      };
    },
  });
}
