import { choiceOption, type RecordBatch } from '@millrace/core';
import { asStock } from '../../stock.js';
import type { ObjectEncoder } from '../encoder.js';
import type { TypedOptions } from '../typed/exact-values.js';
import type { AvroContainer } from './container.js';

export interface AvroOptions extends TypedOptions {
  /** An Avro schema, or the text of an `.avsc` file. */
  schema: object | string;
  /** Of the blocks inside the file. Default `'deflate'`. */
  compression?: 'deflate' | 'zstd' | 'none';
}

/**
 * Writes JSON values to Avro container files. A record that does not fit is rejected.
 * @example
 * avro({ schema: { type: 'record', name: 'Order', fields: [{ name: 'id', type: 'long' }] } });
 */
export function avro(options: AvroOptions): ObjectEncoder {
  const { schema, compression = 'deflate', extraFields = 'reject' } = options;
  choiceOption('compression', compression, ['deflate', 'zstd', 'none']);
  choiceOption('extraFields', extraFields, ['reject', 'drop']);
  let container: AvroContainer | undefined;
  const load = async (): Promise<AvroContainer> => {
    const { AvroContainer } = await import('./container.js');
    return (container ??= new AvroContainer({ schema, compression, extraFields }));
  };
  return asStock<ObjectEncoder>({
    extension: '.avro',
    contentType: 'application/avro',
    async prepare() {
      await load();
    },
    open(context) {
      // The work waits for `end`, which alone can wait for the library.
      const batches: RecordBatch[] = [];
      return {
        write: (batch) => void batches.push(batch),
        end: async () => (await load()).encode(batches, context),
      };
    },
  });
}
