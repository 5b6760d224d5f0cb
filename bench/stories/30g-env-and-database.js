// After /compact, a migration script changes the ignored SQLite database and a line is added to .env. Then a query and
// an Edit; then the example is copied over an ignored file.
import { bash, readEdit, write } from '../rig/steps.js';
import { DIFF, lines, pkg } from '../rig/story-kit.js';

export default {
  project: 'clinic',
  files: {
    '.gitignore': lines('.env', '.env.test', '*.db'),
    '.env': lines('DATABASE=db/dev.db', 'SESSION_SECRET=made-up-for-the-story'),
    '.env.test': lines('DATABASE=db/test.db', 'SEED=42'),
    '.env.example': lines('DATABASE=', 'SESSION_SECRET='),
    'package.json': pkg('clinic', { migrate: 'python3 db/migrate.py' }),
    'db/migrations/001.sql': lines('create table patients (id integer primary key, name text);'),
    'db/migrate.py': lines(
      'import pathlib, sqlite3',
      '',
      'db = sqlite3.connect("db/dev.db")',
      'done = db.execute("pragma user_version").fetchone()[0]',
      'for n, path in list(enumerate(sorted(pathlib.Path("db/migrations").iterdir()), 1))[done:]:',
      '    db.executescript(f"{path.read_text()} pragma user_version = {n};")',
      '    print("applied", path.name)',
    ),
    'src/patients.js': lines("exports.COLUMNS = ['id', 'name'];", 'exports.PAGE = 20;'),
  },
  setup: `python3 db/migrate.py && sqlite3 db/dev.db "insert into patients (name) values ('Ada'), ('Bo')"`,
  async play(s) {
    await s.start(DIFF);
    await s.prompt('What do we store about patients?', bash('sqlite3 db/dev.db .schema'), bash('cut -d= -f1 .env'));
    await s.command('/compact');
    await s.prompt(
      'Add phone numbers for SMS reminders',
      write('db/migrations/002.sql', lines('alter table patients add column phone text;')),
      bash('npm run migrate 2>&1 | tail -3'),
      ...readEdit('src/patients.js', "'name'", "'name', 'phone'"),
      bash("echo 'SMS_SENDER=Clinic' | tee -a .env .env.example"),
    );
    await s.rewind('Add phone numbers for SMS reminders');
    await s.prompt(
      'Fit all patients on one page',
      bash("sqlite3 db/dev.db 'select count(*) from patients'"),
      ...readEdit('src/patients.js', '20', '100'),
    );
    await s.rewind('Fit all patients on one page');
    await s.prompt(
      'Make the tests use an in-memory database',
      bash("cp .env.example .env.test && sed -i 's/^DATABASE=.*/DATABASE=:memory:/' .env.test"),
    );
    await s.rewind('Make the tests use an in-memory database');
    await s.prompt('Anything left over?', bash('git status --short'));
  },
};
