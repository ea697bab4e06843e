import { times } from './markdown.js';
import type { Summary } from './scores.js';

const TITLE = 'Times as fast as the best rival';
const WIDTH = 760;
const BARS_LEFT = 340;
const BARS_WIDTH = 370;
const BARS_TOP = 40;
const ROW_HEIGHT = 28;
const BAR_HEIGHT = 10;
/** A longer bar is cut off, or it would flatten all the others. */
const MAX_RATIO = 10;

// An image cannot know its page's background, so each colour reads on both white and black.
const TEXT = '#747d87';
const SERIES = [
  { metric: 'wall', label: 'wall time', colour: '#2f81f7' },
  { metric: 'cpu', label: 'client CPU', colour: '#d9770b' },
] as const;

function text(x: number, y: number, content: string, attributes = ''): string {
  const escaped = content.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

function bar(x: number, y: number, width: number, colour: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${BAR_HEIGHT}" rx="2" fill="${colour}"/>`;
}

/** An SVG image with a pair of bars for each job, and a line where the rival stands. */
export function barChart(summaries: readonly Summary[]): string {
  const largest = Math.min(
    Math.max(1, ...summaries.flatMap(({ wall, cpu }) => [wall, cpu])),
    MAX_RATIO,
  );
  const widthOf = (ratio: number): number =>
    Math.round((Math.min(ratio, largest) / largest) * BARS_WIDTH);

  const legend = SERIES.flatMap(({ label, colour }, index) => {
    const x = BARS_LEFT + index * 100;
    return [bar(x, 13, BAR_HEIGHT, colour), text(x + 16, 22, label)];
  });
  const rows = summaries.flatMap((summary, row) => {
    const top = BARS_TOP + row * ROW_HEIGHT;
    const bars = SERIES.flatMap(({ metric, colour }, index) => {
      const ratio = summary[metric];
      const y = top + index * (BAR_HEIGHT + 1);
      const label = `${ratio > largest ? '» ' : ''}${times(ratio, 1)}`;
      const labelX = BARS_LEFT + widthOf(Math.max(ratio, 1)) + 5;
      return [
        bar(BARS_LEFT, y, widthOf(ratio), colour),
        text(labelX, y + 9, label, 'font-size="11"'),
      ];
    });
    return [text(BARS_LEFT - 10, top + 15, summary.job, 'text-anchor="end"'), ...bars];
  });
  const bottom = BARS_TOP + summaries.length * ROW_HEIGHT;
  const rivalX = BARS_LEFT + widthOf(1);

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${bottom + 22}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="${TEXT}">`,
    `<title>${TITLE}</title>`,
    text(BARS_LEFT - 10, 22, TITLE, 'text-anchor="end" font-size="14" font-weight="600"'),
    ...legend,
    ...rows,
    `<path d="M${rivalX} ${BARS_TOP - 6}V${bottom}" stroke="${TEXT}" stroke-dasharray="3 3"/>`,
    text(rivalX, bottom + 14, 'the rival', 'text-anchor="middle"'),
    '</svg>\n',
  ].join('\n');
}
