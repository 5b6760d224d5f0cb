// A gateway gets a heredoc over a file never read, sed ranges and perl -0pi. After the rewind one leftover is edited
// again; then a code-only rewind.
import { CODE } from '../rig/rewind-menu.js';
import { bash, readEdit, sh } from '../rig/steps.js';
import { lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'gateway',
  files: {
    'src/limits.js': lines('export const WINDOW_MS = 60_000;', 'export const MAX = 100;'),
    'src/server.js': lines(
      "import http from 'node:http';",
      "import { route } from './routes.js';",
      '',
      '// BEGIN legacy',
      'const hits = {};',
      'const count = (ip) => (hits[ip] = (hits[ip] ?? 0) + 1);',
      '// END legacy',
      '',
      'const server = http.createServer((req, res) => {',
      '  route(req, res);',
      '});',
      '',
      'server.keepAliveTimeout = 5000;',
      'server.headersTimeout = 6000;',
      'server.listen(8080);',
    ),
    'src/routes.js': lines(
      'export function route(req, res) {',
      "  if (req.url === '/health') {",
      "    return res.end('ok');",
      '  }',
      '  res.statusCode = 404;',
      '  res.end();',
      '}',
    ),
    'config.yml': lines('public:', '  timeout: 30', 'admin:', '  timeout: 30', 'metrics:', '  timeout: 30'),
    'CHANGELOG.md': lines('# Changelog', '', '## 1.4.0', '- Health check'),
  },
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt(
      'Where are requests counted?',
      bash('cat -n src/server.js'),
      bash("sed -n '1,40p' src/routes.js; echo ---; cat config.yml"),
    );
    await s.prompt(
      'Replace the counter with a token bucket',
      sh`cat > src/limits.js <<'EOF'
const buckets = new Map();
export function take(ip) {
  const left = buckets.get(ip) ?? 100;
  buckets.set(ip, left - 1);
  return left > 0;
}
EOF`,
      sh`sed -i '/^\/\/ BEGIN legacy/,/^\/\/ END legacy/d' src/server.js && sed -i "2a import { take } from './limits.js';" src/server.js && head -8 src/server.js`,
      sh`perl -0pi -e 's/\) \{\n    return res\.end\(.ok.\);\n  \}/) return res.end("ok");/' src/routes.js`,
      sh`sed -i '/^admin:/,/^metrics:/ s/timeout: 30/timeout: 5/' config.yml`,
      ...readEdit('CHANGELOG.md', '## 1.4.0', '## Unreleased\n- Token bucket\n\n## 1.4.0'),
    );
    await s.rewind('Replace the counter with a token bucket');
    await s.prompt('Just move it to port 9090', bash("sed -i 's/listen(8080)/listen(9090)/' src/server.js"));
    await s.prompt(
      'Note the port in the changelog',
      ...readEdit('CHANGELOG.md', '- Health check', '- Health check\n- Port 9090'),
      bash("sed -i '$a - Docs' CHANGELOG.md && tail -3 CHANGELOG.md"),
    );
    await s.rewind('Note the port in the changelog', CODE);
    await s.prompt('Show me the diff', bash('git diff --stat'));
  },
};
