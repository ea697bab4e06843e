import { readExamples } from './doc-comments.js';
import { checkLinks } from './links.js';
import { readPage } from './markdown.js';
import type { Problem } from './problem.js';
import { typeCheck, type Snippet } from './type-check.js';

/** Checks Markdown pages, and the `@example`s of source files, which may use `modules`' exports. */
export function checkDocs(
  files: readonly string[],
  modules: readonly string[],
): { snippets: number; problems: Problem[] } {
  const pages = files.filter((file) => file.endsWith('.md'));
  const sources = files.filter((file) => file.endsWith('.ts'));
  const snippets: Snippet[] = [
    ...pages.flatMap((file) => readPage(file).typeScriptBlocks.map((each) => ({ ...each, file }))),
    ...sources.flatMap((file) => {
      // Where two packages export one name, a file means its own package's.
      const own = modules.filter((module) => file.includes(`/packages/${module.split('/')[1]}/`));
      const implicitImports = [...own, ...modules];
      return readExamples(file).map((each) => ({ ...each, file, implicitImports }));
    }),
  ];
  return {
    snippets: snippets.length,
    problems: [...pages.flatMap(checkLinks), ...typeCheck(snippets)],
  };
}
