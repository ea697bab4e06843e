// All that a receiver needs. Of core it may load only the errors, never a Kafka client.

export { MillraceError } from '@millrace/core/errors';
export { aes, binAes, decrypt, type AesOptions } from './formats/aes-cbc.js';
export type { AesKey } from './formats/aes-key.js';
export type { MessageSource } from './formats/attributes.js';
export { binBase64, unBin } from './formats/bin-base64.js';
export { binZip } from './formats/bin-zip.js';
export type { BodyFormat, FormatName, SizeOptions } from './formats/body-format.js';
export { packed, type PackedOptions } from './formats/packed.js';
export { plain } from './formats/plain.js';
export type { PayloadStore } from './payload-store.js';
export {
  readMessage,
  type QueueMessage,
  type ReadOptions,
  type ReceivedRecord,
} from './read/read-message.js';
export { receiveMessages, type Delivery, type ReceiveOptions } from './read/receive-messages.js';
