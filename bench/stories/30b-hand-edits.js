// The user edits between prompts: a file that was already shown, one that Bash is patching, one that Edit tracks, and
// one that the session never touches.
import { bash, readEdit, sh } from '../rig/steps.js';
import { lines, NO_DIFF } from '../rig/story-kit.js';

export default {
  project: 'newsletter',
  files: {
    'send.py': lines(
      '"""Sends the newsleter."""',
      'import smtplib',
      '',
      'import config',
      '',
      '',
      'def connect():',
      '    return smtplib.SMTP(config.HOST)',
      '',
      '',
      'def send(issue, readers):',
      '    server = connect()',
      '    for reader in readers:',
      '        server.sendmail(config.SENDER, reader, issue)',
    ),
    'config.py': lines('HOST = "localhost"', 'SENDER = "news@example.com"'),
    'readers.py': lines('def load(path):', '    return open(path).read().split()'),
    'templates/issue.txt': lines(
      'Subject: The weekly newsletter of the allotment society',
      '',
      'Dear member,',
      '',
      '{body}',
      '',
      'Yours,',
      'The committee',
    ),
    'README.md': lines('# Newsletter', '', 'Run send.py on Fridays.'),
    'TODO.md': lines('- Unsubscribe link'),
  },
  async play(s) {
    await s.start(NO_DIFF);
    await s.prompt('How are issues sent?', bash('cat send.py'), bash('cat config.py'));
    await s.byHand("sed -i 's/localhost/mail.example.com/' config.py");
    await s.prompt(
      'Send in batches of fifty',
      sh`python3 - <<'EOF'
p = 'send.py'
s = open(p).read()
s = s.replace('for reader in readers:', 'for i in range(0, len(readers), config.BATCH):')
s = s.replace('config.SENDER, reader,', 'config.SENDER, readers[i:i + config.BATCH],')
open(p, 'w').write(s)
EOF`,
      bash("echo 'BATCH = 50' >> config.py"),
    );
    await s.byHand("sed -i 's/newsleter/newsletter/' send.py && sed -i 's/Fridays/Thursdays/' README.md");
    await s.prompt(
      'And close the connection at the end',
      bash("echo '    server.quit()' >> send.py && tail -4 send.py"),
    );
    await s.rewind('Send in batches of fifty');
    await s.prompt(
      'Shorten the subject line',
      ...readEdit('templates/issue.txt', 'The weekly newsletter of the allotment society', 'Allotment news'),
    );
    await s.byHand("sed -i 's/The committee/Maren and the committee/' templates/issue.txt");
    await s.rewind('Shorten the subject line');
    await s.prompt(
      'Drop duplicate readers',
      ...readEdit('readers.py', 'open(path).read().split()', 'sorted(set(open(path).read().split()))'),
    );
    await s.byHand("echo '- Bounce handling' >> TODO.md");
    await s.prompt('Does it still import?', bash("python3 -c 'import readers' && echo ok"));
    await s.rewind('Drop duplicate readers');
    await s.prompt('Show me what changed', bash('git diff --stat'));
  },
};
