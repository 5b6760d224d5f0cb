import { ruleCases } from '../support/rule-cases.js';

const timedOut = { result: { timedOutAfterMs: 120_000, backgroundTaskId: 't' } };

ruleCases('stdin-guard', [
  ['wc -l <<END\nx\nEND', ['exposed heredoc']],
  ['sort < a.txt', ['exposed input redirect']],
  ['git commit -m "Thanks to Ann <ann@example.org>"', ['exposed input redirect']],
  ['ls # as in cat <<END', ['exposed heredoc']],
  ['sort < a.txt; grep needle', ['at-risk input redirect']],
  [(s) => s.bash('sort < a.txt; cat', timedOut), ['hung input redirect'], 'a reader that timed out'],
  [
    (s) => s.bash('sort < a.txt; cat', { result: { backgroundTaskId: 't' } }),
    ['hung input redirect'],
    'the same on 2.0',
  ],
  [
    (s) => s.bash('sort < a.txt; cat', { error: 'Exit code 143\nCommand timed out after 2m' }),
    ['hung input redirect'],
    'a timeout as an error',
  ],
  [(s) => s.bash('sort < a.txt; sleep 900', timedOut), ['exposed input redirect'], 'a slow command'],
  [
    (s) => s.bash('sort < a.txt; cat', { input: { run_in_background: true }, result: { backgroundTaskId: 't' } }),
    ['at-risk input redirect'],
    'a reader sent to the background on purpose',
  ],
  [
    (s) => s.bash('sort < a.txt; cat', { seconds: 600, error: 'Stopped', toolCallEnded: 'stopped_during_run' }),
    ['hung input redirect'],
    'a long wait that Esc ended',
  ],
  [
    (s) => s.bash('sort < a.txt; cat', { error: 'Stopped', toolCallEnded: 'stopped_during_run' }),
    ['at-risk input redirect'],
    'a short wait that Esc ended',
  ],
  [(s) => s.bash('cat', timedOut), [], 'a reader behind the guard'],
  ['diff <(ls a) <(ls b)', []],
  ['wc -l <<END\n1 << 4\nEND', []],
  ['echo $((n << k))', []],
  ['echo a<b', []],
]);
