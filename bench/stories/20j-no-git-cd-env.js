// Outside git, a cd persists across calls and turns while .env and nested files change. A later turn tests a change on
// a copy and puts it back.
import { bash } from '../rig/steps.js';
import { lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'homelab',
  git: false,
  files: {
    '.env': lines('PORT=3000', 'DEBUG=false'),
    'services/proxy/nginx.conf': lines('server {', '  listen 80;', '}'),
    'services/proxy/.env': lines('UPSTREAM=app:3000'),
    'services/dns/hosts': lines('10.0.0.2 nas'),
    'compose.yml': lines('services:', '  proxy:', '    image: nginx:1.25'),
  },
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt(
      'How is the proxy set up?',
      bash('cat .env compose.yml'),
      bash('cd services/proxy && ls -a && cat nginx.conf'),
    );
    await s.prompt(
      'Move the app to port 4000 behind TLS',
      bash("sed -i 's/listen 80;/listen 443 ssl;/' nginx.conf"),
      bash("sed -i 's/3000/4000/' .env ../../.env"),
      bash('cd ../dns'),
      bash("echo '10.0.0.3 app' >> hosts"),
      bash('cd ../..'),
    );
    await s.rewind('Move the app to port 4000 behind TLS');
    await s.prompt(
      'Would the newer nginx image parse?',
      bash("cp compose.yml /tmp/compose.bak && sed -i 's/1.25/1.27/' compose.yml && grep image compose.yml"),
      bash('cp /tmp/compose.bak compose.yml && rm /tmp/compose.bak'),
    );
    await s.rewind('Would the newer nginx image parse?');
    await s.prompt('Print both env files', bash('cat .env services/proxy/.env'));
  },
};
