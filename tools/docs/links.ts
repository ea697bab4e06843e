import { existsSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { readPage } from './markdown.js';
import type { Problem } from './problem.js';

/** Finds relative links to files or headings that do not exist. */
export function checkLinks(file: string): Problem[] {
  return readPage(file).links.flatMap(({ text, line }) => {
    if (URL.canParse(text) || text.startsWith('//')) return [];
    const url = new URL(text, pathToFileURL(file));
    const target = fileURLToPath(url);
    const anchor = decodeURIComponent(url.hash.slice(1));
    if (!existsSync(target)) return { file, line, message: `No such file: ${text}` };
    if (anchor && target.endsWith('.md') && !readPage(target).anchors.has(anchor)) {
      return { file, line, message: `No such heading: ${text}` };
    }
    return [];
  });
}
