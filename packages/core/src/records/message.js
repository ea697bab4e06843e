/** A key for maps of partitions. */
export function partitionKey({ topic, partition }) {
  return `${topic}/${partition}`;
}
