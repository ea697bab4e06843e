// Finds the codes that the source can throw, by following each error's first argument back to the
// strings that it can be.
import ts from 'typescript';

const BASE_ERRORS = ['MillraceError', 'UriError'];

export interface FoundCodes {
  /** Each code, with one place that has it. */
  codes: Map<string, string>;
  /** Places where a code is computed in a way that cannot be followed. */
  untraced: string[];
}

export function findErrorCodes(files: string[], paths: ts.MapLike<string[]> = {}): FoundCodes {
  const options = {
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es5.d.ts'],
    types: [],
    strict: false,
    paths,
  };
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const found: FoundCodes = { codes: new Map(), untraced: [] };
  const calls = new Map<ts.Node | undefined, (ts.CallExpression | ts.NewExpression)[]>();
  const starts: ts.Node[] = [];
  const seen = new Set<ts.Node>();

  function declarationOf(name: ts.Node): ts.Declaration | undefined {
    const symbol = checker.getSymbolAtLocation(name);
    const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
    return (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration;
  }

  function index(node: ts.Node): void {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const callee = declarationOf(node.expression);
      calls.set(callee, [...(calls.get(callee) ?? []), node]);
      const isBase =
        callee && BASE_ERRORS.includes(ts.getNameOfDeclaration(callee)?.getText() ?? '');
      const isHeir = callee && ts.isClassDeclaration(callee) && inheritsConstructor(callee);
      if ((isBase || isHeir) && node.arguments?.[0]) starts.push(node.arguments[0]);
    }
    // A code may also travel in a message or a reply before, or without, being thrown.
    if (
      (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node)) &&
      node.name.getText() === 'code'
    ) {
      if (node.initializer && /'[A-Z_]+'/.test(node.initializer.getText()))
        starts.push(node.initializer);
    }
    ts.forEachChild(node, index);
  }

  function inheritsConstructor({ heritageClauses, members }: ts.ClassDeclaration): boolean {
    const parent = heritageClauses?.[0]?.types[0]?.getText() ?? '';
    return BASE_ERRORS.includes(parent) && !members.some(ts.isConstructorDeclaration);
  }

  /** What a node's value can come from, or undefined if that is not known. */
  function sourcesOf(node: ts.Node): readonly (ts.Node | undefined)[] | undefined {
    if (ts.isIdentifier(node)) return [declarationOf(node)];
    if (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node)) return [node.initializer];
    if (ts.isParenthesizedExpression(node) || ts.isAsExpression(node)) return [node.expression];
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
    if (ts.isBinaryExpression(node) && node.operatorToken.getText() === '??')
      return [node.left, node.right];
    // Another error's code, passed on.
    if (ts.isPropertyAccessExpression(node) && node.name.text === 'code') return [];
    if (ts.isBindingElement(node)) {
      if (ts.isObjectBindingPattern(node.parent)) return [];
      return [node.parent.parent];
    }
    // A table of codes, or of tuples that start with one.
    if (ts.isElementAccessExpression(node)) return [node.expression];
    if (ts.isObjectLiteralExpression(node)) return node.properties;
    if (ts.isArrayLiteralExpression(node)) return [node.elements[0]];
    if (ts.isParameter(node)) {
      const { parent } = node;
      const callee =
        ts.isConstructorDeclaration(parent) || ts.isArrowFunction(parent) ? parent.parent : parent;
      const position = parent.parameters.indexOf(node);
      return calls.get(callee)?.map((call) => call.arguments?.[position] ?? node.initializer);
    }
    return undefined;
  }

  function trace(node: ts.Node): void {
    if (seen.has(node)) return;
    seen.add(node);
    const file = node.getSourceFile();
    const place = `${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
    if (ts.isStringLiteralLike(node)) return void found.codes.set(node.text, place);
    if (ts.isCallExpression(node)) {
      const type = checker.getTypeAtLocation(node);
      const choices = type.isUnion() ? type.types : [type];
      if (choices.every((choice) => choice.isStringLiteral())) {
        return choices.forEach(({ value }) => found.codes.set(value, place));
      }
    }
    for (const source of sourcesOf(node) ?? [undefined]) {
      if (source) trace(source);
      else found.untraced.push(place);
    }
  }

  program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile)
    .forEach(index);
  starts.forEach(trace);
  return found;
}
