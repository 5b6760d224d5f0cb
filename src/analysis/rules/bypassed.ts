import { type Rule, shellEditsOf } from './rule.js';

const WORDS: Record<string, string> = {
  hook: 'went round a hook',
  permission: 'went round a permission rule',
  instructions: 'instructions not loaded',
};

export const bypassed: Rule = {
  name: 'bypassed',
  means:
    'A shell command edited a file, and so went round something that is set up for the edit tools. The evidence is ' +
    "`possible` when only today's settings or files show it.",
  matters: 'A formatter, a check, a protected file or a convention that you rely on did not apply to this edit.',
  remedy:
    'Let hooks match Bash too, and put conventions that must always hold in the CLAUDE.md at the top of the project.',
  variants: {
    hook: 'a hook runs for Edit or Write, and not for the shell',
    permission: 'a rule denies or asks about editing the file, or an edit of it had been refused',
    instructions: 'a nested CLAUDE.md or a path rule applies to the file, and had not been loaded',
  },
  example: {
    wrong: "sed -i 's/v1/v2/' api/routes.js  # api/CLAUDE.md is not loaded",
    right: 'cat api/routes.js  # loads it; then use the Edit tool',
  },
  failsCheck: () => false,
  subject: ({ file }) => file,
  inTimeline: ({ variant }) => WORDS[variant] ?? null,
  check(call) {
    const paths = shellEditsOf(call).flatMap((edit) => edit.path ?? []);
    const safeguards = paths.length > 0 ? call.safeguardsOf?.(paths) : undefined;
    return safeguards?.map(({ kind, ...tag }) => ({ variant: kind, ...tag })) ?? [];
  },
};
