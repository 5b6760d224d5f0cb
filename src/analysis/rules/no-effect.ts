import type { Rule } from './rule.js';

export const noEffect: Rule = {
  name: 'no-effect',
  means:
    'A shell command set out to edit a file and ended without an error, but the recorder saw the file stay the same.',
  matters:
    'A `sed` or a `replace` that matches nothing says nothing, so the model goes on as if the edit had been made. ' +
    'The Edit tool fails when its text is not there.',
  remedy: 'Check that the file holds what was meant. This rule needs the recorder: `ccsleuth recorder install`.',
  variants: {
    sed: 'sed -i',
    heredoc: 'a here-document that held what the file already did',
    redirect: '> or >>',
    script: 'inline Python or JavaScript, or a script written earlier in the session',
    'other programs': 'the name of the program, such as perl, patch or tee',
  },
  example: {
    wrong: "sed -i 's/port = 8080/port = 9090/' app.conf  # the file says port=8080",
    right: "sed -i 's/port *= *8080/port=9090/' app.conf",
  },
  failsCheck: () => false,
  subject: ({ file }) => file,
  inTimeline: ({ file }) => `left ${file} as it was`,
  check: ({ missed = [] }) =>
    missed.map(({ method, path }) => ({ variant: method, evidence: 'observed', path, detail: null })),
};
