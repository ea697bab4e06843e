export { nearestName } from '../config-text/nearest-name.js';
export { parseProperties } from '../config-text/properties.js';
