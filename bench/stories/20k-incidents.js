// A file is written, removed in Bash and rewound. An edit empties a file. An Edit is refused after a Bash read, sed is
// used, and the user rewinds and exits at once.
import { bash, edit, readEdit, sh, write } from '../rig/steps.js';
import { lines, MUST_READ, QUIET } from '../rig/story-kit.js';

export default {
  project: 'payroll',
  files: {
    'rates.py': lines('HOURLY = 21', 'OVERTIME = 1.5'),
    'staff.csv': lines('id,name', '1,Ana', '2,Bo'),
    'report.py': lines('TITLE = "Payroll"', 'COLUMNS = 4'),
    'README.md': lines('Monthly payroll.'),
  },
  async play(s) {
    await s.start({ env: { ...QUIET, CLAUDE_CODE_THRIFTY_SONIC: '1' }, args: MUST_READ });
    await s.prompt(
      'Write a script to check totals',
      write('check.py', lines('import rates', 'print(rates.HOURLY * 160)')),
      bash('python3 check.py'),
    );
    await s.prompt(
      'Clean up and probe overtime',
      bash('rm check.py'),
      write('probe.py', lines('import rates', 'print(rates.OVERTIME)')),
      bash('python3 probe.py && rm probe.py'),
    );
    await s.rewind('Clean up and probe overtime');
    await s.prompt(
      'Rename Bo to Bob',
      sh`python3 - <<'EOF'
p = 'staff.csv'
open(p, 'w').write(open(p).read().replace('Bo', 'Bob'))
EOF`,
      bash('wc -c staff.csv'),
      ...readEdit('README.md', 'Monthly payroll.\n', ''),
    );
    await s.rewind('Rename Bo to Bob');
    await s.prompt(
      'Raise the hourly rate',
      bash('grep -n HOURLY rates.py | head -5'),
      edit('rates.py', 'HOURLY = 21', 'HOURLY = 23'),
      bash("sed -i 's/HOURLY = 21/HOURLY = 23/' rates.py"),
      ...readEdit('report.py', 'COLUMNS = 4', 'COLUMNS = 5'),
    );
    await s.rewind('Raise the hourly rate');
    await s.quit();
  },
};
