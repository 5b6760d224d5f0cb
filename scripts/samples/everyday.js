// Ordinary sessions. Steered ones read in slices and edit through Bash, so they take more turns.
import { Session } from '../../test/support/session.js';

export const PROJECTS = ['/home/demo/shop', '/home/demo/planner'];
const UPGRADE = '2026-11-03';
const MODULES = ['cart', 'search', 'orders', 'accounts', 'reports', 'mailer'];
const SETTINGS = ['RETRIES', 'PAGE_SIZE', 'TIMEOUT'];
const VERBS = ['Raise', 'Double-check and raise', 'Tune'];

export function sessionOptions(project, start, random) {
  const steered = start >= UPGRADE;
  let context = 28_000 + Math.floor(random() * 8000);
  const usage = () => {
    const written = 1200 + Math.floor(random() * 2400);
    context += written;
    return {
      input_tokens: 4,
      output_tokens: 200 + Math.floor(random() * 500),
      cache_read_input_tokens: context - written,
      cache_creation_input_tokens: written,
    };
  };
  return {
    project,
    start,
    usage,
    pace: 6000,
    mode: 'auto',
    bashFirst: steered,
    diffs: steered,
    version: steered ? '2.1.358' : '2.1.247',
  };
}

export function everydaySession(project, start, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const name = pick(MODULES);
  const file = `src/${name}.js`;
  const files = { [file]: SETTINGS.map((setting) => `export const ${setting} = 1;\n`).join('') };
  const session = new Session(`sample ${start}`, { ...sessionOptions(project, start, random), files });

  for (const setting of SETTINGS) {
    const [old, fresh] = [`${setting} = 1`, `${setting} = ${2 + Math.floor(random() * 8)}`];
    session.wait(240).prompt(`${pick(VERBS)} ${setting} in the ${name} module`);
    if (session.bashFirst) {
      const slices = 2 + Math.floor(random() * 3);
      for (let slice = 0; slice < slices; slice++)
        session.bash(`sed -n '${slice * 60 + 1},${slice * 60 + 60}p' ${file}`);
    } else session.read(file);

    const content = session.disk.get(file).replace(old, fresh);
    const commands = [
      `sed -i 's/${old}/${fresh}/' ${file}`,
      `cat > ${file} <<'EOF'\n${content}EOF`,
      `python3 - <<'EOF'\nfrom pathlib import Path\np = Path('${file}')\np.write_text(p.read_text().replace('${old}', '${fresh}'))\nEOF`,
    ];
    if (random() < (session.bashFirst ? 0.85 : start < '2026-10' ? 0.04 : 0.14))
      session.bash(pick(commands), { writes: { [file]: content } });
    else session.edit(file, old, fresh);
    if (random() < 0.4) session.bash('npm test 2>&1 | tail -20');
    session.reply();
  }
  return session;
}
