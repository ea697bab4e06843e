export type { Codec, CodecName } from './codec.js';
export { loadCodec } from './load-codec.js';
