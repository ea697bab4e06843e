// Builds all packages as one, `millrace`. npm runs this when it installs from git.
import { buildOptions } from './tools/release/build-options.js';
import { rootEntries } from './tools/release/manifests.js';

export default buildOptions(rootEntries());
