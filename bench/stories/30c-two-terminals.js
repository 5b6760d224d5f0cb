// A second session works in the same checkout: between two undone turns, on a shared changelog too, and then while the
// first one waits for its tests.
import { bash, readEdit, sh, write } from '../rig/steps.js';
import { DIFF, during, lines, pkg, slowTest } from '../rig/story-kit.js';

export default {
  project: 'helpdesk',
  files: {
    'package.json': pkg('helpdesk', { test: 'node test/run.js' }),
    'test/run.js': slowTest('tests'),
    'src/ticket.js': lines('exports.create = (title) => ({', '  title,', "  status: 'open',", '});'),
    'src/queue.js': lines('exports.next = (tickets) => tickets[0];'),
    'src/mail.js': lines("exports.FROM = 'help@example.com';", "exports.FOOTER = 'Sent by Helpdesk';"),
    'docs/api.md': lines('# API', '', 'POST /ticket creates a ticket.'),
    'CHANGELOG.md': lines(
      '# Changelog',
      '',
      '## Added',
      '- Search',
      '',
      '## Changed',
      '- Faster lists',
      '',
      '## Fixed',
      '- Login loop',
    ),
  },
  async play(s) {
    const second = await s.start(DIFF);
    await s.start(DIFF);
    await s.prompt('What does a ticket look like?', bash('cat src/ticket.js'));
    await s.prompt(
      'Give tickets a priority',
      sh`sed -i "s/^  status: 'open',/&\n  priority: 'normal',/" src/ticket.js && sed -i '/^- Search/a - Ticket priority' CHANGELOG.md`,
    );
    await s.promptIn(
      second,
      'The API page has the wrong route, fix it',
      bash("sed -i 's#/ticket #/tickets #' docs/api.md && echo '- Route in the API page' >> CHANGELOG.md"),
      write('docs/errors.md', lines('# Errors', '', '404: no such ticket')),
    );
    await s.prompt(
      'Serve urgent ones first',
      sh`cat > src/priority.js <<'EOF'
exports.RANK = { urgent: 0, normal: 1 };
EOF`,
    );
    await s.rewind('Give tickets a priority');
    await during(
      s,
      'tests',
      () => s.promptIn(second, 'Mail should come from support', bash("sed -i 's/help@/support@/' src/mail.js")),
      'Take the newest ticket first and run the tests',
      ...readEdit('src/queue.js', 'tickets[0]', 'tickets.at(-1)'),
      bash('npm test 2>&1 | tail -5'),
    );
    await s.rewind('Take the newest ticket first and run the tests');
    await s.prompt('What is modified?', bash('git status --short'));
    await s.exit();
    s.terminal = second;
  },
};
