// Adding doubles in another order gives another sum. So a sum is kept exactly, as a few partials
// that do not overlap, smallest first (Shewchuk's expansions), and is rounded once at the end.

export function addExactly(partials: number[], value: number): void {
  let carry = value;
  let kept = 0;
  for (const partial of partials) {
    const sum = carry + partial;
    const absorbed = sum - carry;
    const lost = carry - (sum - absorbed) + (partial - absorbed);
    if (lost !== 0) partials[kept++] = lost;
    carry = sum;
  }
  partials[kept++] = carry;
  while (partials.length > kept) partials.pop();
}

/** The double nearest to the exact sum. */
export function roundSum(partials: readonly number[]): number {
  let sum = 0;
  for (let i = partials.length - 1; i >= 0; i--) {
    const partial = partials[i] ?? 0;
    const rounded = sum + partial;
    const lost = partial - (rounded - sum);
    if (lost !== 0) {
      // If that was a tie, the smaller partials decide it.
      const beyond = rounded + 2 * lost;
      const isTie = beyond - rounded === 2 * lost;
      return isTie && Math.sign(partials[i - 1] ?? 0) === Math.sign(lost) ? beyond : rounded;
    }
    sum = rounded;
  }
  return sum;
}
