import { join } from 'node:path';
import ts from 'typescript';
import { repositoryRoot } from '../servers/worker.js';
import type { Located } from './markdown.js';
import type { Problem } from './problem.js';

export interface Snippet extends Located {
  file: string;
  /** Modules whose exports it may use without importing them. The first with a name wins. */
  implicitImports?: readonly string[];
}

// Snippets are compiled as if they stood beside the examples, and see the same packages.
const home = join(repositoryRoot, 'examples');

const baseFile = join(repositoryRoot, 'tsconfig.base.json');
const { config } = ts.readConfigFile(baseFile, ts.sys.readFile);
const options: ts.CompilerOptions = {
  ...ts.parseJsonConfigFileContent(config, ts.sys, repositoryRoot, {}, baseFile).options,
  noEmit: true,
  moduleDetection: ts.ModuleDetectionKind.Force,
  // A reader's project need not set it, and implicit imports mix types with values.
  verbatimModuleSyntax: false,
};

/** Compiles each snippet as a module of its own, against the packages' source. */
export function typeCheck(snippets: readonly Snippet[]): Problem[] {
  const compile = cachingCompiler();
  const modules = [...new Set(snippets.flatMap(({ implicitImports = [] }) => implicitImports))];
  const exportsByModule = exportedNames(compile, modules);

  // Imports go last, so that line numbers hold. They are hoisted all the same.
  const texts = snippets.map(({ text, implicitImports = [] }) => {
    const imports = [...undeclaredWords(text)].flatMap((name) => {
      const from = implicitImports.find((module) => exportsByModule.get(module)?.has(name));
      return from ? `import { ${name} } from '${from}';` : [];
    });
    return [text, ...imports].join('\n');
  });
  const { program, files } = compile(texts);

  return snippets.flatMap(({ file, line }, index) => {
    const source = files[index];
    return [
      ...program.getSyntacticDiagnostics(source),
      ...program.getSemanticDiagnostics(source),
    ].map(({ start = 0, messageText }) => ({
      file,
      line: line + (source?.getLineAndCharacterOfPosition(start).line ?? 0),
      message: ts.flattenDiagnosticMessageText(messageText, '\n'),
    }));
  });
}

type Compiler = (texts: string[]) => { program: ts.Program; files: (ts.SourceFile | undefined)[] };

/** Compiles texts that are not on disk. What they import is parsed only once. */
function cachingCompiler(): Compiler {
  const disk = ts.createCompilerHost(options);
  const parsed = new Map<string, ts.SourceFile | undefined>();
  return (texts) => {
    const names = texts.map((_, index) => join(home, `snippet-${index}.ts`));
    const program = ts.createProgram(names, options, {
      ...disk,
      getSourceFile(name, version) {
        const text = texts[names.indexOf(name)];
        if (text !== undefined) return ts.createSourceFile(name, text, version);
        if (!parsed.has(name)) parsed.set(name, disk.getSourceFile(name, version));
        return parsed.get(name);
      },
    });
    return { program, files: names.map((name) => program.getSourceFile(name)) };
  };
}

function exportedNames(compile: Compiler, modules: string[]): Map<string, Set<string>> {
  const { program, files } = compile(modules.map((module) => `export * from '${module}';`));
  const checker = program.getTypeChecker();
  return new Map(
    modules.map((module, index) => {
      const file = files[index];
      const symbol = file && checker.getSymbolAtLocation(file);
      const exports = symbol ? checker.getExportsOfModule(symbol) : [];
      return [module, new Set(exports.map(({ name }) => name))];
    }),
  );
}

/** The words in some code, less the names that it declares or imports at its top level. */
function undeclaredWords(text: string): Set<string> {
  const words = new Set(text.match(/\w+/g));
  function visit(node: ts.Node): void {
    if (ts.isFunctionLike(node) || ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) {
      if (node.name && ts.isIdentifier(node.name)) words.delete(node.name.text);
      return;
    }
    if (ts.isExpression(node) || ts.isBlock(node) || ts.isTypeNode(node)) return;
    const name = ts.getNameOfDeclaration(node as ts.Declaration);
    if (name && ts.isIdentifier(name)) words.delete(name.text);
    ts.forEachChild(node, visit);
  }
  ts.forEachChild(ts.createSourceFile('snippet.ts', text, ts.ScriptTarget.Latest, true), visit);
  return words;
}
