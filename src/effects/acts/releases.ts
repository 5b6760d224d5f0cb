// Package registries, hosts of applications, and forges.
import { each } from '../shell/tables.js';
import type { LossEntries } from './entry.js';

export const releases: LossEntries = {
  ...each(['npm', 'pnpm', 'bun'], { publish: ['publish|unpublish'] }),
  yarn: { publish: ['publish', 'npm publish', 'workspace * publish', 'workspace * npm publish'] },
  ...each(['lerna', 'changeset', 'jsr', 'deno', 'vsce', 'ovsx'], { publish: ['publish'] }),
  'semantic-release': { publish: ['$ --no-ci', 'publish'], unless: ['-d', '--noop'] },
  ...each(['uv', 'poetry', 'pdm', 'hatch', 'flit', 'maturin'], { publish: ['publish'] }),
  twine: { publish: ['upload'] },
  cargo: {
    publish: ['publish !-n', '+* publish !-n', 'release -x|--execute'],
    database: ['sqlx database|db reset|drop'],
  },
  gem: { publish: ['push|yank'] },
  ...each(['dart', 'flutter'], { publish: ['pub publish !-n'] }),
  pod: { publish: ['trunk push'] },
  nuget: { publish: ['push|delete'] },
  ...each(['mvn', 'mvnw'], { publish: ['** deploy|release:perform'], database: ['** flyway:clean|liquibase:dropAll'] }),
  ...each(['gradle', 'gradlew'], {
    publish: ['** publish|*:publish|publishPlugins|publish*ToMavenCentral*|publishToSonatype'],
    database: ['** flywayClean'],
  }),
  goreleaser: { publish: ['release !--snapshot|--skip|--skip-publish'] },

  ...each(['vercel', 'vc'], {
    publish: ['$ --prod|--production', 'deploy|.|./* --prod|--production', 'promote'],
    production: ['$ --target', 'deploy --target'],
    infrastructure: ['remove|rm', 'project|projects|domains rm|remove'],
  }),
  ...each(['netlify', 'netlify-cli'], { publish: ['deploy -p|--prod'], infrastructure: ['sites:delete'] }),
  ...each(['fly', 'flyctl'], {
    publish: ['deploy !--build-only'],
    storage: ['volumes|volume|vol destroy|delete'],
    infrastructure: ['destroy', 'apps|app|machine|machines destroy|delete|remove|rm'],
    speaks: 'sql',
  }),
  wrangler: {
    publish: [
      'deploy|publish',
      'versions deploy',
      'pages deploy !--branch',
      'pages deploy ** main|master',
      'pages deploy --branch=main|--branch=master',
    ],
    database: ['d1 delete'],
    storage: ['r2 bucket|object delete', 'kv namespace|bulk delete', 'kv:namespace delete'],
    infrastructure: ['delete', 'pages project delete'],
    speaks: 'sql',
    unless: ['--local'],
  },
  ...each(['firebase', 'firebase-tools'], {
    publish: ['deploy'],
    database: ['firestore:delete|database:remove|firestore:databases:delete'],
    infrastructure: ['functions:delete|hosting:sites:delete'],
  }),
  heroku: {
    database: ['pg:reset'],
    infrastructure: ['destroy|apps:destroy|addons:destroy'],
    publish: ['container:release|pipelines:promote'],
    speaks: 'sql',
  },
  railway: { publish: ['up'], storage: ['volume delete'], infrastructure: ['down|delete', 'environment delete'] },
  convex: { publish: ['deploy'], database: ['import --replace|--replace-all'] },
  kamal: { publish: ['deploy|redeploy'], infrastructure: ['remove'] },
  cap: { production: ['* deploy'] },
  eas: { publish: ['submit'], production: ['update'] },

  git: { publish: ['push heroku|dokku'] },
  ...each(['gh', 'glab'], {
    repository: ['repo|release delete', 'release delete-asset', 'pr merge --admin'],
    publish: ['release create !-d|--draft'],
    speaks: 'http',
  }),
};
