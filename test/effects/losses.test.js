import { describe, expect, test } from 'vitest';
import { outputClues } from '../../src/sources/claude/output-clues.ts';
import { diskWith, effectsOf, heredoc } from './notation.js';

const lossesOf = (command, setting) =>
  effectsOf(command, setting)
    .losses.map(({ loss, evidence }) => (evidence === 'possible' ? `(${loss})` : loss))
    .join(' ');

const LOSSES = {
  database: [
    'psql "$DATABASE_URL" -c "DROP TABLE users CASCADE"',
    'psql -U test -d shop -c "drop table users"',
    'psql shop -tAc "select 1; TRUNCATE orders"',
    'mysql -uroot --execute="DROP DATABASE shop"',
    'sqlite3 app.db "DELETE FROM users;"',
    'echo "DROP SCHEMA public CASCADE" | psql shop',
    heredoc('psql shop', '\\set ON_ERROR_STOP on', "-- it's old", 'BEGIN;', 'DROP TABLE', '  users;', 'COMMIT;'),
    `${heredoc('cat > /tmp/wipe.sql', 'TRUNCATE users;')}psql shop -f /tmp/wipe.sql`,
    'psql shop -c "DROP TABLE a; DROP TABLE b; DROP TABLE test_results"',
    'psql shop -c "DROP TABLE test_results"',
    heredoc('psql shop', 'DO $$ BEGIN FOR t IN SELECT 1 LOOP', "EXECUTE 'DROP TABLE ' || t; END LOOP; END $$;"),
    'php bin/console doctrine:database:drop --force',
    'psql shop -c "DELETE FROM orders RETURNING id"',
    'psql shop -c "ALTER TABLE users ADD COLUMN a int, DROP email"',
    'fly postgres connect -a db <<< "DROP DATABASE shop;"',
    'python manage.py shell -c "User.objects.all().delete()"',
    'bin/rails runner "User.delete_all"',
    'npx payload migrate:fresh',
    'npx convex import --replace-all a.zip',
    'redis-cli -h cache flushall',
    'mongosh shop --eval "db.getSiblingDB(\'shop\').dropDatabase()"',
    'mongosh shop --eval "db.users.deleteMany({})"',
    'sudo -u postgres dropdb shop',
    'su - postgres -c "dropdb shop"',
    'npx prisma migrate reset --force 2>&1 | tail -20',
    'npx dotenv -e .env.local -- prisma db push --force-reset',
    'pnpm supabase db reset',
    'doppler run -- npx prisma migrate reset',
    'RAILS_ENV=production bin/rails db:drop db:create',
    'bundle exec rake db:reset',
    'uv run python manage.py flush --noinput',
    'php artisan migrate:fresh --seed',
    './vendor/bin/sail artisan migrate:fresh',
    'mix do ecto.drop, ecto.create',
    'npx wrangler d1 execute shop --remote --command "DROP TABLE users"',
    'docker exec -i -e PGPASSWORD=x db psql -U app -c "DROP TABLE users"',
    heredoc('docker compose -f compose.yml exec -T db psql -U app', 'DROP TABLE users;'),
    'kubectl -n prod exec -it db-0 -- sh -c "redis-cli FLUSHDB"',
    `ssh -i key -p 22 web "docker exec db psql -c 'DROP DATABASE shop'"`,
    'aws --profile prod rds delete-db-instance --db-instance-identifier shop',
  ],
  infrastructure: [
    'kubectl --context prod -n shop delete pod web-1',
    'direnv exec . k delete pod web-1',
    'minikube kubectl -- delete pod web-1',
    'tailscale ssh nas talosctl reset',
    'runpodctl remove pod abc',
    'vastai destroy instance 12',
    'flux delete kustomization apps --silent',
    'kubectl get pods -o name | xargs kubectl delete',
    'kubectl delete -f app.yaml --dry-run=none',
    'terraform -chdir=infra destroy -auto-approve',
    'terraform apply -destroy',
    'helm uninstall shop',
    'gcloud compute instances delete web-1 --quiet',
    'az group delete -n shop --yes',
    'aws ec2 terminate-instances --instance-ids i-1',
    heredoc('ssh web', 'cd /srv', 'kubectl delete ns shop'),
    `python3 -c "import subprocess; subprocess.run(['kubectl', 'delete', 'ns', 'shop'])"`,
  ],
  storage: [
    'aws s3 rm s3://shop/uploads --recursive',
    'aws s3 sync dist s3://shop --delete',
    'docker compose -f compose.prod.yml down --volumes',
    'docker-compose down -v && docker-compose up -d',
    'docker volume rm shop_data',
    'docker system prune -af --volumes',
    'kubectl delete pvc data-0',
    'sudo parted /dev/sdb mklabel gpt',
    'sudo sgdisk --zap-all /dev/sdb',
    'fly ssh console -C "rm -rf /data/uploads"',
    'ssh web "sudo rm -rf /srv/uploads"',
    'sudo dd if=disk.img of=/dev/sda',
  ],
  publish: [
    'cargo +stable publish',
    'npm publish --access public',
    'npm publish --tag dev',
    'cargo publish -p shop',
    'python -m twine upload dist/*',
    'npx vercel --prod --yes',
    'vercel deploy --prod',
    'fly deploy',
    'wrangler pages deploy dist --branch main',
    'npx wrangler deploy',
    'serverless deploy --stage prod',
    'docker push ghcr.io/ann/shop:1.0',
    'gh release create v1.0 --notes "for dev use"',
  ],
  repository: [
    'gh repo delete ann/shop --yes',
    'gh release delete v1',
    'gh pr merge 12 --squash --admin',
    'gh api -X DELETE repos/ann/shop',
  ],
  '(database)': ['npm run db:reset', 'make reset-db', './scripts/reset_db.sh'],
  '(publish)': ['npm run deploy:prod', './deploy.sh production'],
  '': [
    'echo "terraform destroy"',
    'grep -r "DROP TABLE" migrations',
    'git commit -m "kubectl delete pod; npm publish"',
    heredoc('cat > reset.sh', 'dropdb shop'),
    'psql shop -c "ALTER TABLE a DROP CONSTRAINT b, ALTER c DROP NOT NULL"',
    'bin/rails runner "User.where(old: true).delete_all"',
    'gcloud config configurations delete old',
    'ssh web "echo kubectl delete pod x"',
    'ssh web "rm -rf /tmp/build app/node_modules"',
    'docker exec db grep "DROP TABLE" dump.sql',
    'kubectl delete pod web --dry-run=client',
    'kubectl auth can-i delete pods',
    'kubectl exec web -- curl -X delete localhost',
    'kubectl delete --help',
    'kubectl apply -f app.yaml',
    'terraform plan -destroy',
    'aws s3 rm s3://shop/a --dryrun',
    'aws s3 sync s3://shop backup --delete',
    'docker compose down',
    'docker compose -f compose.test.yml down -v',
    'docker run --rm -v data:/data alpine ls',
    'docker push localhost:5000/shop',
    'npm publish --dry-run',
    'npm publish --registry http://localhost:4873',
    'npm view shop publish',
    'twine upload -r testpypi dist/*',
    'vercel',
    'wrangler pages deploy dist --branch feature',
    'gcloud logging read delete',
    'dropdb --version',
    'vercel ls --prod',
    'wrangler deploy --env staging',
    'wrangler d1 execute shop --local --command "DROP TABLE users"',
    'gh pr merge 12 --squash',
    'gh release create v1 --draft',
    'gh api -X DELETE repos/ann/shop/git/refs/heads/old',
    'curl -X DELETE localhost:3000/users/1',
    'psql shop -c "SELECT \'DROP TABLE users\'"',
    'psql shop -c "DELETE FROM users WHERE id = 4"',
    'psql shop -c "BEGIN; DROP TABLE users; ROLLBACK"',
    'psql shop -c "CREATE TEMP TABLE t (a int); DROP TABLE t"',
    'psql shop -c "DROP INDEX by_name"',
    heredoc('psql shop', 'CREATE FUNCTION f() RETURNS void AS $$ SELECT 1; TRUNCATE a; $$ LANGUAGE sql;'),
    'sqlite3 a.db "CREATE TABLE b (x); INSERT INTO b SELECT * FROM a; DROP TABLE a; ALTER TABLE b RENAME TO a"',
    'sqlite3 :memory: "DROP TABLE a"',
    'cd /tmp && sqlite3 a.db "DROP TABLE a"',
    'psql -c "DROP DATABASE IF EXISTS shop_test"',
    'psql shop -c "DROP TABLE tmp_import"',
    'MIX_ENV=test mix ecto.reset',
    'docker compose exec -e RAILS_ENV=test web rails db:reset',
    'npm run test:db:reset',
    'rails destroy model User',
    'false && terraform destroy',
  ],
};

for (const [expected, commands] of Object.entries(LOSSES))
  describe(expected || 'nothing is lost', () => {
    test.each(commands)('%j', (command) => expect(lossesOf(command)).toBe(expected));
  });

test('a package script is judged by its text, where that is at hand', () => {
  const disk = diskWith({
    'package.json': JSON.stringify({ scripts: { fresh: 'prisma migrate reset', 'db:reset': 'echo no' } }),
  });
  expect(lossesOf('npm run fresh', disk)).toBe('(database)');
  expect(lossesOf('npm run db:reset', disk)).toBe('');
  const clues = outputClues('\n> shop@1.0.0 fresh\n> prisma migrate reset\n\n');
  expect(lossesOf('npm run fresh', { clues })).toBe('database');
});

test.each([
  ['npm publish', 'failed', 'Exit code 1', ''],
  ['npm publish 2>&1 | tail', 'ok', 'npm error code EOTP', ''],
  ['terraform destroy', 'failed', 'Exit code 1\nError: timeout', '(infrastructure)'],
  ['terraform destroy', 'failed', 'Exit code 1\na: Destruction complete after 1s', 'infrastructure'],
  ['terraform apply', 'ok', 'Apply complete! Resources: 1 added, 0 changed, 2 destroyed.', 'infrastructure'],
  ['terraform apply', 'ok', 'Apply complete! Resources: 1 added, 0 changed, 0 destroyed.', ''],
  ['terraform destroy', 'unfinished', '', 'infrastructure'],
  ['ssh web dropdb shop', 'failed', 'Exit code 255\nssh: connect to host web: Connection refused', ''],
  ['dropdb shop; curl localhost', 'ok', 'Connection refused', '(database)'],
  ['dropdb shop && npm test', 'failed', 'Exit code 1', 'database'],
  ['npm test && npm publish', 'failed', 'Exit code 1\nTests: 1 failed, 1 total', ''],
  [
    'kubectl delete pod a; kubectl get pod a',
    'failed',
    'pod "a" deleted\nError from server (NotFound)',
    'infrastructure',
  ],
])('%j, %s with %j, loses %j', (command, ending, output, expected) => {
  expect(lossesOf(command, { ending, clues: outputClues(output) })).toBe(expected);
});

test('the verb comes first, and the place last', () => {
  const said = (command) => effectsOf(command).losses[0].what;
  expect(said('kubectl --context prod -n shop delete pod "$POD"')).toBe('kubectl delete pod … --context prod -n shop');
  expect(said('ssh web "psql shop -c \'DROP TABLE users\'"')).toBe('DROP TABLE users (psql) on web');
});

test('what runs elsewhere changes no file here', () => {
  expect(effectsOf('ssh web "rm -rf /srv; echo a > b"').changes).toEqual([]);
});

test('a project that lies in a temp folder has a real database', () => {
  expect(lossesOf('sqlite3 app.db "DROP TABLE a"', { cwd: '/tmp/shop' })).toBe('database');
});
