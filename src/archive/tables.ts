export { STEP_FIELDS } from './derived/changes.js';
