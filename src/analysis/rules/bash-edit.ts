import { type Rule, shellEditsOf } from './rule.js';

export const bashEdit: Rule = {
  name: 'bash-edit',
  means:
    'The model supplied or transformed the content of a project file through Bash or PowerShell instead of an edit tool.',
  matters:
    'Such an edit takes no checkpoint, shows no diff to approve, and goes past hooks that match only Edit and Write.',
  remedy: 'Run `ccsleuth doctor` to see whether the Bash-first instruction is on, and commit before you rewind.',
  variants: {
    sed: 'sed -i',
    heredoc: 'a here-document written to a file',
    redirect: '> or >>',
    tee: 'tee',
    patch: 'patch or git apply',
    script: 'inline Python or JavaScript, or a script written earlier in the session',
    'other programs': 'the name of the program, such as perl, awk or ed',
  },
  example: {
    wrong: "sed -i 's/8080/9090/' src/server.js",
    right: 'grep -n 8080 src/server.js  # then use the Edit tool',
  },
  failsCheck: () => false,
  subject: ({ file }) => file,
  inTimeline: () => null,
  // One tag a call, so that counting tags gives the numerator of the ratio.
  check(call) {
    const edits = shellEditsOf(call);
    const first = edits.find((edit) => edit.evidence === 'observed') ?? edits[0];
    if (!first) return [];
    const detail = edits.length > 1 ? `${edits.length} paths` : null;
    return [{ variant: first.method, evidence: first.evidence, path: first.path, detail }];
  },
};
