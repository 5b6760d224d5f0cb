// Yesterday's work is unstaged, staged and untracked. A rename runs over all of it, an Edit finishes a new file, and a
// clean-up removes debug lines and a scratch file.
import { bash, readEdit } from '../rig/steps.js';
import { DIFF, lines, pkg } from '../rig/story-kit.js';

export default {
  project: 'shopfront',
  files: {
    'package.json': pkg('shopfront', { test: 'node --check src/cart.js' }),
    'src/cart.js': lines(
      'function cartTotal(items) {',
      '  let sum = 0;',
      '  for (const item of items) {',
      '    sum += item.price;',
      '  }',
      '  return sum;',
      '}',
      '',
      'module.exports = { cartTotal };',
    ),
    'src/price.js': lines(
      "const { cartTotal } = require('./cart');",
      '',
      'const VAT = 0.19;',
      '',
      'exports.gross = (items) => cartTotal(items) * (1 + VAT);',
    ),
    'src/checkout.js': lines(
      "const { cartTotal } = require('./cart');",
      '',
      'exports.canPay = (items) => cartTotal(items) > 0;',
    ),
    'src/stock.js': lines(
      'const levels = new Map();',
      '',
      'exports.reserve = (sku) => {',
      '  levels.set(sku, levels.get(sku) - 1);',
      '};',
      '',
      'exports.LOW = 3;',
    ),
  },
  async play(s) {
    s.put(
      'src/coupon.js',
      lines(
        "const { cartTotal } = require('./cart');",
        '',
        'exports.discount = (items, code) => {',
        '  // TODO',
        '  return cartTotal(items);',
        '};',
      ),
    );
    s.put('scratch.js', lines("console.log(require('./src/price').gross([{ price: 10, count: 2 }]));"));
    s.outside(`sed -i 's/0.19/0.2/' src/price.js && git add src/price.js && sed -i 's/item.price/item.price * item.count/' src/cart.js
        sed -i -e 's/LOW = 3/LOW = 5/' -e '3a\\  console.log("reserve", sku);' src/stock.js`);
    await s.start(DIFF);
    await s.prompt('Where did I get to yesterday?', bash('git status --short && git diff --stat HEAD'));
    await s.prompt(
      'Rename cartTotal to subtotal everywhere',
      bash('grep -rn cartTotal src'),
      bash("grep -rl cartTotal src | xargs sed -i 's/cartTotal/subtotal/g'"),
      bash('npm test 2>&1 | tail -5'),
    );
    await s.rewind('Rename cartTotal to subtotal everywhere');
    await s.prompt(
      'Finish the coupon function',
      ...readEdit('src/coupon.js', '  // TODO', "  if (code === 'FREE') return 0;"),
      bash('npm test 2>&1 | tail -5'),
    );
    await s.rewind('Finish the coupon function');
    await s.prompt(
      'Clean up before I open the pull request',
      bash('grep -rn console.log --include=*.js . | head'),
      bash("sed -i '/console.log/d' src/stock.js && rm scratch.js && git status --short"),
    );
    await s.rewind('Clean up before I open the pull request');
    await s.prompt('What is modified now?', bash('git status --short'));
  },
};
