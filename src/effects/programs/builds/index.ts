// Compilers, build tools and frameworks. Their usual output folder is named, so that it can be told from source files.
import type { Programs } from '../../shell/call.js';
import { compilers } from './compilers.js';
import { converters } from './converters.js';
import { frameworks } from './frameworks.js';
import { goTools } from './go.js';
import { rustTools } from './rust.js';
import { webTools } from './web.js';

export const builds: Programs = { ...compilers, ...converters, ...frameworks, ...goTools, ...rustTools, ...webTools };
