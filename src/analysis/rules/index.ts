import { bashEdit } from './bash-edit.js';
import { noCheckpoint } from './no-checkpoint.js';
import { partialRead } from './partial-read.js';
import type { Rule } from './rule.js';
import { stdinGuard } from './stdin-guard.js';

export const RULES: readonly Rule[] = [bashEdit, noCheckpoint, partialRead, stdinGuard];
