import { readFileSync } from 'node:fs';
import GithubSlugger from 'github-slugger';
import MarkdownIt from 'markdown-it';

export interface Located {
  text: string;
  /** Where the text starts, counted from 1. */
  line: number;
}

export interface Page {
  typeScriptBlocks: Located[];
  links: Located[];
  anchors: Set<string>;
}

const parser = new MarkdownIt({ html: true });

export function readPage(file: string): Page {
  const page: Page = { typeScriptBlocks: [], links: [], anchors: new Set() };
  const slugger = new GithubSlugger();
  const tokens = parser.parse(new TextDecoder().decode(readFileSync(file)), {});
  let line = 1;
  for (const [index, token] of tokens.entries()) {
    // Table cells have no position of their own, and take their row's.
    if (token.map) line = token.map[0] + 1;
    if (token.type === 'fence' && /^\s*(ts|typescript)\b/i.test(token.info)) {
      page.typeScriptBlocks.push({ text: token.content, line: line + 1 });
    }
    const children = token.children ?? [];
    if (tokens[index - 1]?.type === 'heading_open') {
      page.anchors.add(slugger.slug(children.map(({ content }) => content).join('')));
    }
    for (const child of children) {
      if (child.type === 'softbreak' || child.type === 'hardbreak') line++;
      const target = child.attrGet('href') ?? child.attrGet('src');
      if (target) page.links.push({ text: target, line });
    }
  }
  return page;
}
