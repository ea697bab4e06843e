/** No key is this long, and the distance is quadratic. */
const MAX_COMPARED_LENGTH = 200;

/**
 * The known name that a mistyped one most likely means, or undefined if none is close.
 * @example
 * nearestName('flush.btyes', ['flush.bytes', 'topics']); // 'flush.bytes'
 */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  const typed = name.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 2)) + 1;
  for (const candidate of known) {
    const distance = editDistance(typed, candidate.toLowerCase());
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest;
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++) {
      const replace = (row[j] ?? 0) + (from[i] === to[j] ? 0 : 1);
      next.push(Math.min(replace, (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[to.length] ?? 0;
}
