export { checkpointReader } from './facts/checkpoints.js';
