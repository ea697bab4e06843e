export type { MemoryRequest, Fault, FaultHook, Operation } from './faults.js';
export { ManualClock } from './manual-clock.js';
export type { MemoryTopicOptions } from './memory-cluster.js';
export { MemoryTransport, type MemoryTransportOptions } from './memory-transport.js';
export type { MemoryRecord } from './seed-topic.js';
