// The sessions that the guides walk through.
const [SHOP, PLANNER] = ['/home/demo/shop', '/home/demo/planner'];

function safeRewind(open) {
  const session = open('safe rewind', SHOP, '2026-09-16T13:00:00Z', {
    'src/banner.js': "export const BANNER = 'Welcome';\n",
  });
  const target = session.prompt('Announce the autumn sale in the banner');
  session.read('src/banner.js');
  session.edit('src/banner.js', 'Welcome', 'Autumn sale');
  session.reply();
  session.rewind(target).prompt('Not yet. What does the banner say now?');
  session.read('src/banner.js');
  session.reply();
  return session;
}

function partlyRestored(open) {
  const session = open('partly restored', PLANNER, '2026-11-18T15:00:00Z', {
    'config/week.yml': 'first_day: sunday\nhours: 12\n',
  });
  const target = session.prompt('Use European calendar defaults');
  session.bash("sed -i 's/sunday/monday/' config/week.yml", {
    writes: { 'config/week.yml': 'first_day: monday\nhours: 12\n' },
  });
  session.read('config/week.yml');
  session.edit('config/week.yml', 'hours: 12', 'hours: 24');
  session.reply();
  session.rewind(target).prompt('Make that a user preference instead. Plan it first');
  session.reply();
  return session;
}

function hang(open) {
  const session = open('hang', PLANNER, '2026-11-11T10:00:00Z', {});
  session.prompt('Write down the release steps');
  const notes = 'Tag, build, publish.\n';
  const timedOut = { timedOutAfterMs: 120_000, backgroundTaskId: 'b7' };
  session.bash(`cat > RELEASING.md <<'EOF'\n${notes}EOF\ngrep -n publish`, { seconds: 114, result: timedOut });
  session.bash('grep -n publish RELEASING.md');
  session.reply();
  return session;
}

function unsafeRewind(open) {
  const files = {
    'src/cart.js': 'export const FREE_SHIPPING_FROM = 50;\n',
    'src/checkout.js': 'export const SHIPPING = 4.9;\nexport const VAT = 0.19;\n',
    'docs/shipping.md': '# Shipping\n\nOrders from 50 euros ship free.\n',
  };
  const session = open('unsafe rewind', SHOP, '2026-11-30T16:00:00Z', files);
  session.prompt('Where are the shipping costs set?');
  session.bash('grep -rn SHIPPING src');
  session.reply();

  const target = session.wait(60).prompt('Make shipping free for Black Week');
  session.read('src/cart.js');
  session.edit('src/cart.js', '= 50', '= 0');
  const checkout = files['src/checkout.js'].replace('4.9', '0');
  session.bash("sed -i 's/SHIPPING = 4.9/SHIPPING = 0/' src/checkout.js", { writes: { 'src/checkout.js': checkout } });
  const promo = "export const PROMO = 'BLACKWEEK';\n";
  session.bash(`cat > src/promo.js <<'EOF'\n${promo}EOF`, { writes: { 'src/promo.js': promo } });
  session.subagent('Update the shipping page', () => {
    session.read('docs/shipping.md');
    session.edit('docs/shipping.md', 'Orders from 50 euros', 'All orders');
  });
  session.reply();

  session.wait(300).rewind(target).prompt('Cancel that. Show prices with two decimals');
  session.write('src/format.js', 'export const price = (n) => n.toFixed(2);\n');
  session.reply();
  return session;
}

function deletedFile(open) {
  const files = {
    'data/holidays.csv': 'date,name\n2026-12-25,Christmas Day\n2027-01-01,New Year\n',
    'data/export-2025.csv': 'week,hours\n1,38\n',
  };
  const session = open('deleted file', PLANNER, '2026-11-24T09:00:00Z', files);
  const printing = (stdout) => ({ result: { stdout }, output: stdout });
  session.prompt('Which holidays does the planner know?');
  session.bash('cat data/holidays.csv', printing(files['data/holidays.csv'].trimEnd()));
  session.reply();

  session.wait(120).prompt('Remove the data files that nothing uses');
  session.bash('ls data', printing('export-2025.csv\nholidays.csv'));
  session.add({ type: 'attachment', attachment: { type: 'queued_command', prompt: 'the old export can go for sure' } });
  session.bash('grep -rn "holidays.csv" src', { error: 'Exit code 1' });
  session.reply({ content: [{ type: 'text', text: 'No source file names holidays.csv, so both can go.' }] });
  session.bash('rm data/holidays.csv data/export-2025.csv', {
    writes: { 'data/holidays.csv': null, 'data/export-2025.csv': null },
    input: { description: 'Remove the unused data files' },
  });
  session.reply();
  return session;
}

const STORIES = [safeRewind, partlyRestored, hang, unsafeRewind, deletedFile];

export const incidents = (open) => STORIES.map((story) => story(open));
