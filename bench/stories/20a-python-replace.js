// Invoice code is patched by Python heredocs, one of which fails on an assert after its first write. A later turn only
// analyses and edits.
import { bash, readEdit, say, sh, think } from '../rig/steps.js';
import { DIFF, lines } from '../rig/story-kit.js';

export default {
  project: 'invoicing',
  files: {
    'billing/tax.py': lines(
      'from decimal import Decimal',
      '',
      'RATE = Decimal("0.19")',
      '',
      '',
      'def tax(net):',
      '    return net * RATE',
      '',
      '',
      'def gross(net):',
      '    return net + tax(net)',
    ),
    'billing/invoice.py': lines(
      'from .tax import gross',
      '',
      '',
      'class Invoice:',
      '    def __init__(self, items):',
      '        self.items = items',
      '',
      '    def total(self):',
      '        return sum(gross(i.net) for i in self.items)',
    ),
    'billing/export.py': lines(
      'HEADER = ["id", "net", "gross"]',
      '',
      '',
      'def row(inv):',
      '    return [inv.id, inv.net, inv.total()]',
    ),
    'billing/cli.py': lines(
      'import argparse',
      '',
      'parser = argparse.ArgumentParser()',
      'parser.add_argument("--out")',
    ),
    'README.md': lines('# Invoicing', '', 'One tax rate for everything.'),
  },
  async play(s) {
    await s.start(DIFF);
    await s.prompt(
      'How is tax calculated here?',
      [say('Let me look at the code.'), bash('ls -la && git log --oneline | head -5'), bash('cat billing/tax.py')],
      bash('grep -rn "gross(" --include=*.py . | head -20'),
    );
    await s.prompt(
      'Support a reduced tax rate per item',
      [
        think('Patch tax.py first, then the callers.'),
        sh`cd /home/dev/invoicing && python3 - <<'EOF'
p = 'billing/tax.py'
s = open(p).read()
old = '''def tax(net):
    return net * RATE
'''
new = '''def tax(net, reduced=False):
    return net * (REDUCED if reduced else RATE)
'''
assert s.count(old) == 1
s = s.replace(old, new)
s = s.replace('RATE = Decimal("0.19")\n', 'RATE = Decimal("0.19")\nREDUCED = Decimal("0.07")\n')
open(p, 'w').write(s)
EOF
python3 -c "import billing.tax" && echo ok`,
      ],
      sh`python3 - <<'EOF'
from pathlib import Path

def patch(path, old, new):
    p = Path(path)
    s = p.read_text()
    assert old in s, f"not found in {path}: {old!r}"
    p.write_text(s.replace(old, new, 1))

patch("billing/invoice.py", "gross(i.net)", "gross(i.net, i.reduced)")
patch("billing/export.py", "HEADER = ['id', 'net', 'gross']", "HEADER = ['id', 'net', 'rate', 'gross']")
patch("billing/cli.py", '"--out"', '"--out", "-o"')
EOF`,
      bash('grep -n HEADER billing/export.py'),
      sh`python3 - <<'EOF'
import re
p = "billing/export.py"
with open(p) as f:
    src = f.read()
src, n = re.subn(r'"net",\s*', '"net", "rate", ', src)
assert n == 1, n
with open(p, "w") as f:
    f.write(src)
EOF`,
      ...readEdit('README.md', 'One tax rate for everything.', 'Standard and reduced rates.'),
    );
    await s.rewind('Support a reduced tax rate per item');
    await s.prompt(
      'List the public functions and document the CLI',
      sh`python3 - <<'EOF'
import ast, pathlib
for p in sorted(pathlib.Path("billing").glob("*.py")):
    tree = ast.parse(p.read_text())
    print(p, [n.name for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)])
EOF`,
      ...readEdit('billing/cli.py', 'ArgumentParser()', 'ArgumentParser(description="Export invoices")'),
    );
    await s.rewind('List the public functions and document the CLI');
    await s.prompt('What is modified now?', bash('git status --short'));
  },
};
