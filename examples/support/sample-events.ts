export interface SampleEvent {
  id: number;
  timestamp: string;
  type: string;
  tenant: string;
  userId: string;
  country: string;
  amount: number;
}

const FIRST_DAY = Date.UTC(2026, 0, 1);
const THREE_DAYS_MS = 3 * 24 * 60 * 60 * 1000;

/** The same shop events on every run, spread over three days. */
export function sampleEvents(count: number): SampleEvent[] {
  return Array.from({ length: count }, (_, id) => {
    const oneOf = (...choices: string[]): string => choices[id % choices.length] ?? '';
    return {
      id,
      timestamp: new Date(FIRST_DAY + (id * THREE_DAYS_MS) / count).toISOString(),
      type: oneOf('view', 'click', 'view', 'purchase'),
      tenant: oneOf('north', 'south', 'west'),
      userId: `user-${id % 17}`,
      country: oneOf('DE', 'US', 'BR', 'US', 'JP', 'DE', 'US'),
      amount: (500 + ((id * 731) % 9500)) / 100,
    };
  });
}
