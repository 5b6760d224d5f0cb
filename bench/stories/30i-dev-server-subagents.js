// A dev server runs all day and regenerates a route list. An Edit is checked against it; then two subagents add pages
// in parallel.
import { agent, BACKGROUND, bash, readEdit, write } from '../rig/steps.js';
import { json, lines, NO_DIFF, pkg } from '../rig/story-kit.js';

export default {
  project: 'landing',
  files: {
    'package.json': pkg('landing', { dev: 'node tools/dev.js' }),
    'pages/index.html': lines('<h1>Ship faster</h1>'),
    'src/routes.gen.json': json(['index.html']),
    'src/nav.html': lines('<nav>', '<a href="/">Home</a>', '</nav>'),
    'src/site.css': lines('h1 { font-size: 3rem; }'),
    'tools/dev.js': lines(
      "const fs = require('fs');",
      '',
      "fs.watch('pages', (event) => {",
      "  if (event === 'rename') fs.writeFileSync('src/routes.gen.json', `${JSON.stringify(fs.readdirSync('pages'), null, 2)}\\n`);",
      '});',
      "require('http').createServer((req, res) => res.end(fs.readFileSync('pages/index.html'))).listen(5173, '127.0.0.1', () => console.log('ready'));",
    ),
  },
  async play(s) {
    const [pricing, about] = ['Build the pricing page with its styles', 'Build the about page and link to it'];
    await s.start(NO_DIFF);
    await s.prompt('Start the dev server', bash('npm run dev', BACKGROUND));
    await s.prompt(
      'Try a calmer headline',
      ...readEdit('pages/index.html', 'Ship faster', 'Ship calmly'),
      bash('curl -s http://127.0.0.1:5173/'),
    );
    await s.rewind('Try a calmer headline');
    await s.prompt('Add pricing and about pages, in parallel', [
      agent(pricing, [
        write('pages/pricing.html', lines('<h1>Pricing</h1>')),
        bash("echo '.price { font-weight: bold; }' >> src/site.css"),
      ]),
      agent(about, [
        bash("cat > pages/about.html <<'EOF'\n<h1>About us</h1>\nEOF"),
        ...readEdit('src/nav.html', '</nav>', '<a href="/about">About</a>\n</nav>'),
      ]),
    ]);
    await s.waitForScript(pricing);
    await s.waitForScript(about);
    await s.rewind('Add pricing and about pages, in parallel');
    await s.prompt('Which pages are there?', bash('ls pages'));
  },
};
