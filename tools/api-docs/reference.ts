import { dirname, join } from 'node:path';
import { Application, type TypeDocOptions } from 'typedoc';
import {
  load,
  MarkdownPageEvent,
  type MarkdownApplication,
  type PluginOptions,
} from 'typedoc-plugin-markdown';
import { packageDirectories } from '../release/manifests.js';

const layout: PluginOptions = {
  hidePageHeader: true,
  hideBreadcrumbs: true,
  expandParameters: true,
  expandObjects: true,
  parametersFormat: 'table',
  propertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  tableColumnSettings: {
    hideInherited: true,
    hideOverrides: true,
    hideModifiers: true,
    hideSources: true,
    hideDefaults: true,
  },
};

/** Sections that repeat what a signature says, each up to the next heading that is no deeper. */
const REPEATS =
  /^(#+) (?:(?<=#{5} )Type Parameters|Parameters|Returns|Implementation of|Inherited from|Overrides)\n(?:(?!#|\*\*\*$).*\n|\1#.*\n)*/gm;

function shorten(page: string): string {
  const body = page.replace(REPEATS, '').replaceAll('__namedParameters', 'options');
  return `<!-- Written by \`npm run api-docs\`. Edit the doc comments instead. -->\n\n${body}`;
}

/** Writes a page for each package, and a README that lists them. */
export async function writeReference(directory: string): Promise<void> {
  const options: TypeDocOptions = {
    ...layout,
    name: 'API reference',
    plugin: [load as (app: Application) => void],
    router: 'module',
    entryPoints: packageDirectories.map((each) => join(each, 'src/index.ts')),
    tsconfig: join(import.meta.dirname, 'tsconfig.json'),
    out: directory,
    readme: 'none',
    // Line numbers would make the pages stale at every edit.
    disableSources: true,
    excludeExternals: true,
    excludeProtected: true,
    // `npm run typecheck` does this.
    skipErrorChecking: true,
    logLevel: 'Warn',
  };
  const app = await Application.bootstrapWithPlugins(options);
  (app as MarkdownApplication).renderer.on(MarkdownPageEvent.END, (page) => {
    page.contents = shorten(page.contents);
  });
  const project = await app.convert();
  if (!project) throw new Error('TypeDoc could not read the packages.');
  for (const module of project.children ?? []) module.name = dirname(module.name);
  await app.generateOutputs(project);
  if (app.logger.hasErrors()) throw new Error('TypeDoc could not write the pages.');
}
