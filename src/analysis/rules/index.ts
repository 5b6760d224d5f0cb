import { bashEdit } from './bash-edit.js';
import { bypassed } from './bypassed.js';
import { destructiveGit } from './destructive-git.js';
import { irreversible } from './irreversible.js';
import { noCheckpoint } from './no-checkpoint.js';
import { noEffect } from './no-effect.js';
import { partialRead } from './partial-read.js';
import type { Rule } from './rule.js';
import { secretExposed } from './secret-exposed.js';
import { stdinGuard } from './stdin-guard.js';

export const RULES: readonly Rule[] = [
  bashEdit,
  noCheckpoint,
  partialRead,
  stdinGuard,
  destructiveGit,
  bypassed,
  noEffect,
  irreversible,
  secretExposed,
];

/** The rule that made a stored finding. */
export function ruleNamed(name: string): Rule {
  const rule = RULES.find((each) => each.name === name);
  if (!rule) throw new Error(`There is no rule named ${name}`);
  return rule;
}
