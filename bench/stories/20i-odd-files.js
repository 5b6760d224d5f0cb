// CRLF, unterminated, non-ASCII, spaced, binary and empty files are changed through Bash; then the same kinds through
// the edit tools.
import { bash, readEdit, sh, write } from '../rig/steps.js';
import { DIFF, lines } from '../rig/story-kit.js';

export default {
  project: 'menu cards',
  files: {
    'prices.csv': 'dish,price\r\nsoup,4\r\ntart,6\r\n',
    'print.bat': '@echo off\r\nset COPIES=1\r\nprint menu\r\n',
    VERSION: '1.0.3',
    'menus/crème brûlée.md': lines('# Crème brûlée', 'Serves 4'),
    'menus/Sunday lunch.txt': lines('Roast', 'Pie'),
    'logo.png': Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'),
    'menus/.keep': '',
    'specials.txt': '',
    'hours.ini': '[week]\r\nopen=9\r\nclose=17',
    'menus/寿司.txt': lines('鮪 3'),
  },
  async play(s) {
    await s.start(DIFF);
    await s.prompt('Show the prices and menus', bash('cat prices.csv VERSION; ls -la menus'));
    await s.prompt(
      'Prepare the spring menu',
      bash("sed -i 's/soup,4/soup,5/' prices.csv && printf '1.1.0' > VERSION"),
      sh`python3 - <<'EOF'
from pathlib import Path
for name, old, new in [("print.bat", "COPIES=1", "COPIES=40"), ("menus/crème brûlée.md", "Serves 4", "Serves 6")]:
    p = Path(name)
    s = p.read_text(encoding="utf-8")
    assert old in s
    p.write_text(s.replace(old, new), encoding="utf-8")
EOF`,
      sh`echo 'Rhubarb' >> menus/Sunday\ lunch.txt && echo 'Asparagus' > specials.txt`,
      sh`printf '\x00\x01' >> logo.png && rm menus/.keep && touch menus/spring.md`,
    );
    await s.rewind('Prepare the spring menu');
    await s.prompt(
      'Open later and raise the tuna',
      ...readEdit('hours.ini', 'open=9', 'open=11'),
      ...readEdit('menus/寿司.txt', '3', '4'),
      write('menus/new dish.md', ''),
      bash("sed -i 's/17/22/' hours.ini"),
    );
    await s.rewind('Open later and raise the tuna');
    await s.prompt('List what differs', bash('git -c core.quotepath=off status --short'));
  },
};
