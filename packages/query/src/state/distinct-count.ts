import type { Scalar } from '../language/query.js';
import type { Account } from './budget.js';
import type { Metric } from './metrics.js';

const INDEX_BITS = 14;
const REGISTER_COUNT = 2 ** INDEX_BITS;
const MAX_RANK = 33;
const BYTES_PER_VALUE = 60;

/** The values themselves while they are few, and then a HyperLogLog sketch of them. */
interface Distinct {
  values: Set<Scalar>;
  registers: Uint8Array | undefined;
}

export function distinctCount(exactUpTo: number, account: Account): Metric<Distinct> {
  function toSketch(state: Distinct): Uint8Array {
    if (state.registers) return state.registers;
    const registers = (state.registers = new Uint8Array(REGISTER_COUNT));
    for (const value of state.values) {
      mark(registers, value);
      account.spend(-bytesOf(value));
    }
    state.values.clear();
    account.spend(REGISTER_COUNT);
    return registers;
  }

  function add(state: Distinct, value: Scalar): void {
    if (state.registers) {
      mark(state.registers, value);
    } else if (!state.values.has(value)) {
      account.spend(bytesOf(value));
      if (state.values.add(value).size > exactUpTo) toSketch(state);
    }
  }

  return {
    start: () => ({ values: new Set(), registers: undefined }),
    add,
    merge(state, other) {
      for (const value of other.values) add(state, value);
      if (!other.registers) return;
      const registers = toSketch(state);
      other.registers.forEach((rank, i) => (registers[i] = Math.max(registers[i] ?? 0, rank)));
    },
    result: ({ values, registers }) =>
      registers ? Math.max(estimate(registers), exactUpTo + 1) : values.size,
  };
}

function bytesOf(value: Scalar): number {
  return BYTES_PER_VALUE + (typeof value === 'string' ? value.length : 0);
}

/** One hash of the value picks a register, which keeps the most leading zeros of another. */
function mark(registers: Uint8Array, value: Scalar): void {
  const text = String(value);
  let first = typeof value === 'string' ? 1 : 2;
  let second = 0x2545f491;
  for (let i = 0; i < text.length; i++) {
    first = Math.imul(first ^ (first >>> 15) ^ text.charCodeAt(i), 0x9e3779b1);
    second = Math.imul(second ^ (second >>> 13) ^ text.charCodeAt(i), 0x5bd1e995);
  }
  const index = scramble(first) >>> (32 - INDEX_BITS);
  const rank = Math.clz32(scramble(second + first)) + 1;
  if (rank > (registers[index] ?? 0)) registers[index] = rank;
}

function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Ertl's estimator, which needs no tables of bias for sketches with empty registers. */
function estimate(registers: Uint8Array): number {
  const counts = new Int32Array(MAX_RANK + 1);
  for (const rank of registers) counts[rank] = (counts[rank] ?? 0) + 1;
  let sum = 0;
  for (let rank = MAX_RANK; rank >= 1; rank--) sum = (sum + (counts[rank] ?? 0)) / 2;
  const emptyShare = (counts[0] ?? 0) / REGISTER_COUNT;
  sum += REGISTER_COUNT * emptyShare;
  for (
    let power = emptyShare ** 2, weight = 1;
    power > 1e-30 && power < 1;
    power **= 2, weight *= 2
  ) {
    sum += REGISTER_COUNT * power * weight;
  }
  return Math.round(REGISTER_COUNT ** 2 / (2 * Math.LN2 * sum));
}
