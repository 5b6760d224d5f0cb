// Loading `effects/` takes most of the hook's time before a command. This knows the commonest commands that only read,
// so that they need not wait for it. Anything else, such as a variable or a redirect to a file, is left to `effects/`.
const READER = /cat|echo|grep|head|ls|pwd|rg|tail|wc|git (?:diff|log|show|status)/.source;
const ARGUMENT = /[\w./:=,+@%*?~-]+|'[^']*'|"[^"$`\\]*"|2>&1|2>\/dev\/null/.source;
const COMMAND = `(?:${READER})(?: +(?:${ARGUMENT}))*`;
const PLAIN_READ = new RegExp(`^${COMMAND}(?: *(?:\\||\\|\\||&&|;) *${COMMAND})*$`);

/** `git diff --output` writes a file, and `rg --pre` runs a program. */
const DOES_MORE = /--(?:ou|pre\b)/;
const LONGEST = 1000;

export const isPlainRead = (command: string): boolean =>
  command.length <= LONGEST && PLAIN_READ.test(command) && !DOES_MORE.test(command);
