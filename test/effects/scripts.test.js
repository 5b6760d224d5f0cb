import { changes, changesNothing, heredoc } from './notation.js';

const python = (...lines) => heredoc('python3 -', ...lines);
const node = (...lines) => heredoc('node', "const fs = require('fs'), path = require('node:path');", ...lines);

changes('Python: ways to write', [
  [python('open("a", "wb"); open("b", mode="a"); open("c", "r+"); open(file="d", mode="x")'), 'a, +b, c, d'],
  [python('from pathlib import Path as P', 'P("a").write_text(""); P("b").open("w"); P("c").unlink()'), 'a, b, -c'],
  [python('import pathlib', 'pathlib.Path("a.c").replace("b.c")'), 'b.c, -a.c'],
  [
    python('import shutil as sh, os', 'sh.copy("a.c", "lib/"); sh.rmtree("old"); os.unlink("b")'),
    'lib/a.c, -[old], -b',
  ],
  [python('import fileinput', 'for line in fileinput.input("a", inplace=True, backup="~"): print(line)'), 'a~, a'],
  [python('import pandas as pd', 'pd.read_csv("a").dropna().to_csv("b")'), 'b'],
  [python('import xml.etree.ElementTree as ET', 'tree = ET.parse("a")', 'tree.write("a")'), 'a'],
  [python('import sqlite3', 'sqlite3.connect("a.db").cursor().execute("drop table t")'), 'a.db'],
  [python('import subprocess, os', 'subprocess.run(["rm", "a"], cwd="lib"); os.system("date > b")'), '-lib/a, b'],
  [python('import tempfile, os', 'fd, t = tempfile.mkstemp()', 'os.replace(t, "a")'), 'a'],
  [python('with open("a") as r, open("b", "w") as w: w.write(r.read())'), 'b'],
  [python('with (open("a") as r, open("b", "w") as w):', '  pass'), 'b'],
  ['python3 -m json.tool a b', 'b'],
]);

changes('Python: ways to a path', [
  [
    python('d, n = "lib", 2', 'for p in (f"{d}/a{n}", "%s/b" % d, "{}/c".format(d), d + "/d"): open(p, "w")'),
    'lib/a2, lib/b, lib/c, lib/d',
  ],
  [python('from os.path import join, dirname', 'open(join(dirname("lib/x"), "a"), "w")'), 'lib/a'],
  [
    python('from pathlib import Path', 'p = Path.cwd() / "lib/a.c"', '(p.parent / p.stem).with_suffix(".h").touch()'),
    'lib/a.h',
  ],
  [python('for p, text in {"a": "1", "b": "2"}.items(): open(p, "w").write(text)'), 'a, b'],
  [python('jobs = [{"to": "a"}]', 'jobs.append(dict(to="b"))', 'for job in jobs: open(job["to"], "w")'), 'a, b'],
  [python('[open(f"p{i}", "w") for i in range(3) if i != 1]'), 'p0, p2'],
  [python('for i, n in enumerate("a b".split(), 1): open(n + str(i), "w")'), 'a1, b2'],
  [python('def put(text, to="a"): open(to, "w")', 'put(""); put("", to="b")'), 'a, b'],
  [python('def at(n): return "lib/" + n', 'put = lambda p: open(at(p), "w")', 'put("a")'), 'lib/a'],
  [python('p = "a"', 'def pick():', '  global p', '  p = "b"', 'pick(); open(p, "w")'), 'b'],
  [python('def main(): open("a", "w")', 'if __name__ == "__main__":', '  raise SystemExit(main())'), 'a'],
  [
    python(
      'class File:',
      '  def __init__(self, p): self.p = p',
      '  def put(self): open(self.p, "w")',
      'class Log(File): pass',
      'Log("a").put()',
    ),
    'a',
  ],
  ['F=a python3 -c \'import os, sys; [open(p, "w") for p in [os.environ["F"], *sys.argv[1:]]]\' b', 'a, b'],
  [`${python('import os', 'os.chdir("lib"); open("a", "w")')}rm b`, 'lib/a, -b'],
  [python('from pathlib import Path', '(Path("lib/x/y").parents[1] / "a").touch()'), 'lib/a'],
  [python('import os', 'open(os.path.expanduser("~/a"), "w")'), '/home/ada/a'],
]);

changes('Python: what is not known', [
  [python('for i in range(400):', '  for j in range(400): pass', 'for p in "a b".split(): open(p, "w")'), 'a, b'],
  [python('import glob', 'for p in glob.glob("lib/*.c"): open(p, "w")'), '[lib/*.c]'],
  [python('from pathlib import Path', 'for p in Path("lib").rglob("*.c"): p.write_text("")'), '[lib/**/*.c]'],
  [python('import os', 'for n in os.listdir("lib"): os.remove("lib/" + n)'), '-lib/?'],
  [python('open("a" if input() else "b", "w")'), '?'],
  [python('n = 0', 'for line in open("x"): n += 1', 'if n > 1: open("a", "w")'), 'a'],
  [
    python(
      'seen = False',
      'for w in ("x", "y"):',
      '  if input() == w:',
      '    seen = True',
      '    break',
      'if seen: open("a", "w")',
    ),
    'a',
  ],
  [python('try: open("a")', 'except OSError: open("a", "w")'), '(a)'],
  [python('from shop import migrate', 'migrate()'), 'opaque'],
  [python('import os', 'getattr(os, "remove")("a")'), 'opaque'],
  [python('exec(open("x").read())'), 'opaque'],
  [python('open("a", "w")', 'def ('), 'opaque, (a)'],
  ['python3 -c "$CODE"', 'opaque'],
  ['python3 tool.py', 'opaque'],
]);

changesNothing('Python that only reads', [
  python('import json, re', 'text = open("a").read().replace("x", "y")', 'print(re.sub("x", lambda m: m[0], text))'),
  python('code = """open("a", "w")"""', '# open("b", "w")', 'print(code)'),
  python('def put(): open("a", "w")'),
  python('DRY = True', 'if not DRY: open("a", "w")'),
  python('import sys', 'if "--apply" in sys.argv: open("a", "w")'),
  python('import sys', 'sys.exit(0)', 'open("a", "w")'),
  python('import io, os, sys', 'io.StringIO().write("x"); sys.stdout.write("x"); open(os.devnull, "w")'),
  python('import zipfile, io', 'zipfile.ZipFile(io.BytesIO(), "w").write("a")'),
  python('import tarfile, io', 'tarfile.open(fileobj=io.BytesIO(), mode="w")'),
  python('import zipfile', 'zipfile.ZipFile("a.zip").open("data.xml")'),
  python('import pandas as pd', 'print(pd.read_csv("a").rename(columns={}).to_csv())'),
  python('def walk(x):', '  for y in x: walk(y)', 'walk(input())'),
  python('total = 0', 'for i in range(400):', '  for j in range(400): total += j'),
]);

changes('JavaScript', [
  [node("fs.writeFileSync('a', ''); fs.appendFile('b', '', () => fs.unlinkSync('c'))"), 'a, +b, -c'],
  [node("fs.createWriteStream('a', { flags: 'a' }); fs.openSync('b', 'w')"), '+a, b'],
  [node("fs.rmSync('old', { recursive: true }); fs.renameSync('a.c', 'b.c')"), '-[old], b.c, -a.c'],
  [node("fs.promises.readFile('a').then((text) => fs.promises.writeFile('a', text))"), 'a'],
  [node("import { writeFile as put } from 'fs/promises'; await put(path.resolve('lib', 'a'), '')"), 'lib/a'],
  [node("const { default: disk } = await import('node:fs'); disk.copyFileSync('a', 'b')"), 'b'],
  [node("put('a'); function put(p, dir = 'lib') { fs.writeFileSync(`${dir}/${p}`, '') }"), 'lib/a'],
  [node("for (const [p, text] of Object.entries({ a: 1, 'b.c': 2 })) fs.writeFileSync(p, text)"), 'a, b.c'],
  [node("for (let i = 0; i < 3; i++) { if (i === 1) continue; fs.writeFileSync('p' + i, '') }"), 'p0, p2'],
  [node("['a', 'b'].map((n) => n + '.c').forEach(fs.unlinkSync)"), '-a.c, -b.c'],
  [node("const p = 'a'; { const p = 'b'; } (async () => fs.writeFileSync(p, ''))()"), 'a'],
  [node("require('child_process').execSync('rm a', { cwd: 'lib' })"), '-lib/a'],
  [node("for (const n of fs.readdirSync('lib')) fs.unlinkSync(path.join('lib', n))"), '-lib/?'],
  ['node -e \'fs.writeFileSync(process.argv[1], "")\' a', 'a'],
  [node("require('./build')"), 'opaque'],
  [node("require('sharp')('a').toFile('b')"), 'opaque'],
  ["tsx -e 'const n: = 1'", 'opaque'],
]);

changesNothing('JavaScript that only reads', [
  node("console.log(JSON.parse(fs.readFileSync('a', 'utf8')).name, require('./b.json'))"),
  node("const put = () => fs.writeFileSync('a', ''); console.log('fs.rmSync(\"b\")')"),
  node("fs.writeFileSync(process.stdout.fd, 'x'); fs.mkdirSync('a'); fs.openSync('b')"),
  node('await new Promise((done) => setTimeout(() => done(), 9))'),
  'node --check a.js; node --test',
]);

changes('a script that was written first', [
  [`${heredoc('cat > /tmp/s.py', 'import sys', 'open(sys.argv[1], "w")')}python3 /tmp/s.py a`, '/tmp/s.py, a'],
  [`${heredoc('tee lib/s', '#!/usr/bin/env node', 'fs.rmSync(__dirname + "/a")')}lib/s`, 'lib/s, -lib/a'],
  ['echo "cd lib" > s; echo "rm a" >> s; . ./s; rm b', 's, +s, -lib/a, -lib/b'],
  ['s=$(mktemp); echo "rm a" > $s; sh $s', '/tmp/?, -a'],
  ['echo "rm a" > s.sh; cp s.sh t.sh; sh t.sh', 's.sh, t.sh, -a'],
  ['echo "rm a" > s.sh; sed -i s/a/b/ *.sh; sh s.sh', 's.sh, [*.sh], opaque'],
  ['echo "rm a" >> s; sh s', '+s, opaque'],
]);

changes('writes that depend on what came before', [
  [python('for line in open("x"):', '  if line: break', 'else: raise SystemExit(1)', 'open("a", "w")'), 'a'],
  [python('bad = []', 'if input(): bad.append("x")', 'for item in bad: raise ValueError', 'open("a", "w")'), 'a'],
  [
    python(
      'class Edit:',
      '  def __init__(self, p): self.p = p',
      '  def __enter__(self): return self',
      '  def __exit__(self, *error): open(self.p, "w")',
      'with Edit("a") as edit: pass',
    ),
    'a',
  ],
  [node("let n = 0; String(1).replace(/x/g, () => n++); if (n) fs.writeFileSync('a', '')"), 'a'],
  [python('def pause():', '  yield', 'half = 1 / 2.', 'open("a", "w")'), 'a'],
]);

changes('paths that are worked out', [
  [python('for p in {name: 1 for name in ("a", "b")}: open(p, "w")'), 'a, b'],
  [python('for p in [d + n for d in ("a", "b") for n in ("1",)]: open(p, "w")'), 'a1, b1'],
  [python('todo = {}', 'todo.setdefault("a", []); todo.update(b=1)', 'for p in todo: open(p, "w")'), 'a, b'],
  [python('open("x/a.in".removesuffix(".in").removeprefix("x/"), "w")'), 'a'],
  [node("fs.writeFileSync(new URL('lib/a', import.meta.url), '')"), 'lib/a'],
  [node("import('fs').then((disk) => disk.unlinkSync('a'))"), '-a'],
  ['bun -e \'Bun.write("a", "")\'; deno eval \'Deno.writeTextFileSync("b", "")\'', 'a, b'],
  [heredoc('ruby', 'path = "a"', 'File.write(path, "x")'), 'a'],
]);

changes('objects that save themselves', [
  [python('from ruamel.yaml import YAML', 'YAML().dump({}, "a"); YAML().dump({}, open("b", "w"))'), 'a, b'],
  [python('import numpy, io', 'numpy.savez_compressed("a.npz"); io.FileIO("b", "w")'), 'a.npz, b'],
  [python('def keep(tag): open("a", "w")', 'import sys', 'sys.argv[1:].copy().find(keep)'), 'a'],
  [python('import pypdf', 'pypdf.PdfWriter().write("a.pdf")'), 'a.pdf'],
  [python('import io, PIL', 'PIL.Image.open("a.png").save(io.BytesIO())'), ''],
  [python('import pandas', 'pandas.read_csv("a").total.rename("sum").to_csv(open("/tmp/b", "w"))'), '/tmp/b'],
]);

const pythonHelper = heredoc('cat > /tmp/h.py', 'def put(p): open(p, "w")', 'if __name__ == "__main__": put("no")');

changes('a helper that was written first', [
  [pythonHelper + python('import sys; sys.path.insert(0, "/tmp")', 'from h import put', 'put("a")'), '/tmp/h.py, a'],
  [`${pythonHelper}PYTHONPATH=/tmp python3 -c 'import h; h.put("a")'`, '/tmp/h.py, a'],
  [`${pythonHelper}echo 'from h import *; put("a")' > /tmp/s.py; python3 /tmp/s.py`, '/tmp/h.py, /tmp/s.py, a'],
  [pythonHelper + python('exec(open("/tmp/h.py").read())', 'put("a")'), '/tmp/h.py, no, a'],
  [pythonHelper + python('from h import put', 'put("a")'), '/tmp/h.py, opaque'],
  ['echo "import h" > h.py; python3 -c "import h"', 'h.py'],
  [`echo "exports.drop = (p) => fs.rmSync(p)" > /tmp/h.js; ${node("require('/tmp/h.js').drop('a')")}`, '/tmp/h.js, -a'],
]);

changes('calls that reach a write in a roundabout way', [
  [heredoc('python3 -', 'from pathlib import *', 'Path("a").write_text("x")'), 'a'],
  [heredoc('python3 -', 'import atexit', '@atexit.register', 'def save(): open("a", "w")'), 'a'],
  [
    heredoc(
      'python3 -',
      'class Base:',
      '    def __init__(self): open("a", "w")',
      'class Log(Base):',
      '    def __init__(self): super().__init__()',
      'Log()',
    ),
    '(a)',
  ],
  [heredoc('python3 -', 'def f():', '    try: return 1', '    finally: open("a", "w")', 'f()'), 'a'],
  [`node -e 'function f() { try { return fs.statSync("a") } catch {}; fs.rmSync("b") }; f()'`, '-b'],
  [`node -e 'function f() { try { return 1 } catch { return 2 }; fs.rmSync("b") }; f()'`, ''],
  [`python3 -c 'import gzip; gzip.GzipFile("a.gz", "wb")'`, 'a.gz'],
  [`python3 -c 'import zipfile; zipfile.ZipFile("a.zip").extract("b", "lib")'`, '(lib/?)'],
  [`python3 -c 'import shutil; shutil.copymode("a", "b")'`, '%b'],
  [`python3 -c 'import os; os.posix_spawnp("rm", ["rm", "a"], {})'`, 'opaque'],
  [`node -e 'fs.writeFileSync.call(null, "a", ""); fs.unlinkSync.bind(fs)("b")'`, 'a, -b'],
  [`node -e 'process.getBuiltinModule("fs").unlinkSync("a")'`, '-a'],
  [`node -e 'const jobs = [{ run() { fs.unlinkSync("a") } }]; jobs.find(Boolean).run()'`, '(-a)'],
  [`node -e 'const Job = class { run() { fs.unlinkSync("a") } }; new Job().run()'`, '-a'],
]);

changes('TypeScript', [
  [
    heredoc(
      'npx tsx -',
      'import type { Shape } from "./shapes";',
      'import { writeFileSync } from "node:fs";',
      'interface Job { path: string }',
      'function save<T>(job: Job, value?: T): void { writeFileSync(job.path!, "x") }',
      'for (const path of ["a", "b"] as const) save<number>({ path } satisfies Job);',
    ),
    'a, b',
  ],
  [`bun -e 'const n: number = 1; console.log(n)'`, ''],
]);
