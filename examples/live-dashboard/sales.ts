const TYPES = ['view', 'click', 'cart', 'purchase'];
const COUNTRIES = ['US', 'DE', 'IN', 'BR', 'GB', 'JP', 'FR', 'KE'];
const PRODUCTS = ['kettle', 'lamp', 'chair', 'blanket', 'mug', 'clock'];

/** Earlier choices are likelier. */
function pick(choices: string[], skew = 1.7): string | undefined {
  return choices[Math.floor(Math.random() ** skew * choices.length)];
}

/** A random event of a shop whose luck rises and falls. */
export function sale(time: number): object {
  return {
    timestamp: new Date(time).toISOString(),
    type: pick(TYPES, 1.6 + Math.sin(time / 200_000) * 0.7),
    country: pick(COUNTRIES),
    product: pick(PRODUCTS),
    user: { id: Math.floor(Math.random() * 5000) },
    amount: Math.round(500 + Math.random() ** 3 * 20_000) / 100,
  };
}
