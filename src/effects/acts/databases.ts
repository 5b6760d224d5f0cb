// Database clients and migration tools.
import { each } from '../shell/tables.js';
import type { LossEntries } from './entry.js';

export const databases: LossEntries = {
  ...each(['psql', 'pgcli', 'mysql', 'mariadb', 'mycli', 'sqlite3', 'duckdb', 'litecli', 'usql'], { speaks: 'sql' }),
  ...each(['sqlcmd', 'sqlplus', 'cqlsh', 'clickhouse', 'clickhouse-client', 'cockroach', 'snowsql'], { speaks: 'sql' }),
  ...each(['redis-cli', 'valkey-cli'], { speaks: 'redis' }),
  ...each(['mongosh', 'mongo'], { speaks: 'mongo' }),
  ...each(['dropdb', 'pg_dropcluster'], { database: [''] }),
  pg_restore: { database: ['-c|--clean -d|--dbname'] },
  ...each(['mysqladmin', 'mariadb-admin'], { database: ['drop'] }),
  mongorestore: { database: ['--drop'], unless: ['--dryRun'] },
  'sqlite-utils': { database: ['drop-table'] },

  prisma: {
    database: ['migrate reset', 'db push --force-reset|--accept-data-loss'],
    speaks: 'sql',
  },
  'drizzle-kit': { database: ['push --force'] },
  payload: { database: ['migrate:fresh|migrate:reset|migrate:refresh'] },
  knex: { database: ['migrate:rollback --all'] },
  ...each(['sequelize', 'sequelize-cli'], { database: ['db:drop|db:migrate:undo:all'] }),
  ...each(['typeorm', 'typeorm-ts-node-commonjs', 'typeorm-ts-node-esm'], { database: ['schema:drop'] }),
  'mikro-orm': { database: ['schema:drop|schema:fresh -r|--run', 'migration:fresh'] },
  ...each(['rails', 'rake'], {
    database: [
      '** db:drop|db:drop:*|db:reset|db:purge|db:truncate_all|db:schema:load|db:migrate:reset|db:seed:replant',
    ],
    speaks: 'orm',
  }),
  ...each(['django-admin', 'manage.py'], {
    database: ['flush|reset_db|reset_schema', 'migrate * zero !--fake|--plan'],
    speaks: 'orm',
  }),
  alembic: { database: ['downgrade base !--sql'] },
  flask: { database: ['db downgrade base !--sql'] },
  artisan: { database: ['migrate:fresh|migrate:refresh|migrate:reset|db:wipe'], unless: ['--pretend'], speaks: 'orm' },
  console: { database: ['doctrine:database:drop|doctrine:schema:drop -f|--force', 'doctrine:fixtures:load !--append'] },
  wp: { database: ['db reset|drop|clean', 'site empty'] },
  drush: { database: ['sql-drop|sql:drop'] },
  mix: {
    database: ['ecto.drop|ecto.reset|ash.reset|ash_postgres.drop', 'do ** ecto.drop|ecto.reset', 'ecto.rollback --all'],
    publish: ['hex.publish'],
  },
  dotnet: { database: ['ef database drop', 'ef database update 0'], publish: ['nuget push|delete'] },
  flyway: { database: ['** clean'] },
  liquibase: { database: ['dropAll|drop-all'] },
  diesel: { database: ['database reset|drop'] },
  sqlx: { database: ['database|db reset|drop'] },
  'sea-orm-cli': { database: ['migrate fresh|reset|refresh'] },
  goose: { database: ['** reset'] },
  dbmate: { database: ['drop'] },
  migrate: { database: ['drop -database', 'down -all'] },
  atlas: { database: ['schema clean', 'clusters|cluster delete'] },

  supabase: {
    database: ['db reset', 'stop --no-backup', 'branches delete'],
    infrastructure: ['projects|functions delete'],
    storage: ['storage rm'],
    publish: ['functions deploy'],
    speaks: 'sql',
  },
  turso: { database: ['db|group destroy'], speaks: 'sql' },
  pscale: { database: ['database|branch delete'] },
  ...each(['neon', 'neonctl'], { database: ['projects|branches|databases delete', 'branches reset'] }),
  bq: { database: ['rm'], speaks: 'sql', unless: ['--dry_run'] },
  ...each(['kafka-topics', 'kafka-topics.sh'], { database: ['--delete'] }),
};
