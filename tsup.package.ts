// Builds the package in the working directory.
import { buildOptions } from './tools/release/build-options.js';
import { entriesOf } from './tools/release/manifests.js';

// With no `paths`, the types of the other packages come from their builds, as they do for users.
export default buildOptions(entriesOf(process.cwd()), { paths: {} });
