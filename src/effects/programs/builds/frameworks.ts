import type { Program, Programs } from '../../shell/call.js';
import { each } from '../../shell/tables.js';
import { scaffolder } from '../scaffolders.js';
import { fills, formatsUnless, generator, harmless, mayFill, runsTests, serves, subcommands, tool } from '../tools.js';

const mix = subcommands({
  ...each(['compile', 'deps.compile', 'clean', 'release'], fills(['_build/'])),
  format: formatsUnless(['--check-formatted', '--dry-run'], ['--dot-formatter']),
  ...each(['deps.get', 'deps.update', 'deps.unlock', 'deps.clean'], mayFill(['deps/', 'mix.lock'])),
  ...each(
    [
      'ash.codegen',
      'ecto.gen.migration',
      'phx.gen.live',
      'phx.gen.html',
      'phx.gen.json',
      'phx.gen.schema',
      'gettext.extract',
    ],
    generator,
  ),
  ...each(['test', 'coveralls'], runsTests()),
  ...each(
    [
      'dialyzer',
      'credo',
      'help',
      'deps',
      'deps.tree',
      'xref',
      'sobelow',
      'phx.routes',
      'phx.server',
      'hex.info',
      'hex.outdated',
      'hex.audit',
    ],
    harmless,
  ),
  ...each(
    ['ecto.create', 'ecto.drop', 'ecto.migrate', 'ecto.migrations', 'ecto.rollback', 'local.hex', 'local.rebar'],
    harmless,
  ),
});

const django = subcommands({
  test: runsTests(),
  ...each(['check', 'runserver', 'showmigrations', 'sqlmigrate', 'diffsettings'], harmless),
  migrate: tool({ mayChange: ['db.sqlite3'], unless: ['--plan', '--check'] }),
  dumpdata: tool({ output: ['-o', '--output'] }),
  ...each(
    ['makemigrations', 'startapp', 'startproject', 'collectstatic', 'makemessages', 'compilemessages'],
    generator,
  ),
});

const rails = subcommands({
  ...each(['test', 'test:system'], runsTests()),
  ...each(['routes', 'server', 's', 'about', 'stats', 'db:migrate:status', 'db:version', 'zeitwerk:check'], harmless),
  ...each(
    ['db:migrate', 'db:rollback', 'db:prepare', 'db:schema:dump'],
    tool({ mayChange: ['db/schema.rb', 'db/structure.sql'] }),
  ),
  ...each(['generate', 'g', 'destroy'], generator),
  new: scaffolder,
});

const artisan: Program = (call) => {
  const [name = ''] = call.args;
  if (name === 'test') return runsTests()(call);
  if (/^make:|:(?:publish|generate|install)$/.test(name)) return generator(call);
  if (!/^(?:about|list|serve|migrate(?::\w+)?|\w+:(?:list|clear|show))$/.test(name)) call.opaque();
};

export const frameworks: Programs = {
  mix,
  ...each(['django-admin', 'manage.py'], django),
  rails,
  artisan,
  ...each(['uvicorn', 'gunicorn', 'hypercorn', 'puma'], serves),
  flask: subcommands({ run: serves, routes: harmless }, { valued: ['-A', '--app'] }),
  fastapi: subcommands(each(['dev', 'run'], serves)),
  streamlit: subcommands({ run: serves }),
  alembic: subcommands(
    {
      ...each(['revision', 'merge', 'init'], generator),
      ...each(['upgrade', 'downgrade', 'stamp', 'current', 'heads', 'history', 'show', 'check'], harmless),
    },
    { valued: ['-c', '-x', '--config'] },
  ),
  prisma: subcommands({
    generate: fills(['node_modules/']),
    ...each(['validate', 'studio'], harmless),
    format: generator,
    init: generator,
    migrate: subcommands(each(['status', 'deploy', 'resolve'], harmless), { otherwise: generator }),
    db: subcommands({ ...each(['push', 'execute'], harmless), pull: generator }),
  }),
  'drizzle-kit': subcommands({
    ...each(['generate', 'pull', 'introspect', 'up', 'drop'], generator),
    ...each(['push', 'migrate', 'check', 'studio'], harmless),
  }),
  ...each(['cookiecutter', 'copier', 'protoc'], generator),
  buf: subcommands({
    generate: generator,
    format: tool({ when: ['-w', '--write'], rewrites: 'unnamed' }),
    ...each(['lint', 'breaking'], harmless),
  }),
};
