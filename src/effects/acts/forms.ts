// The notation in which the tables of this folder name the uses of a program.
//
//   'volume rm|prune'       the subcommand: these words come first, and `|` gives a choice
//   '* delete-*'            `*` is any text within one word
//   '** delete'             `**` is any number of words, but for `list`, `config` and the like
//   'down -v|--volumes'     this option must be given, anywhere
//   'publish !--draft'      this option must not be
//   '$'                     no further word, as in '$ --prod'

/** Forms are kept as text and read when their program is first met, so that the tables cost nothing to load. */
interface Form {
  words: (RegExp | '**' | '$')[];
  needs: string[][];
  forbids: string[];
}

/** Subcommands are never deeper, and these bounds keep a huge command cheap. */
const MOST_WORDS = 24;
export const LONGEST_WORD = 300;
const ONLY_LOOKS = /^(?:list|show|describe|read|help|config)$/;
const forms = new Map<string, Form>();

function formOf(text: string): Form {
  const form: Form = { words: [], needs: [], forbids: [] };
  for (const part of text.split(' ').filter(Boolean)) {
    if (part.startsWith('!')) form.forbids.push(...part.slice(1).split('|'));
    else if (part.startsWith('-')) form.needs.push(part.split('|'));
    else if (part === '**' || part === '$') form.words.push(part);
    else form.words.push(new RegExp(`^(?:${part.replace(/[.+]/g, '\\$&').replaceAll('*', '\\S*')}),?$`));
  }
  forms.set(text, form);
  return form;
}

/** `--dry-run=client` and the `-v` of `-fv` count, and `--dry-run=false` does not. */
export function hasOption(args: string[], names: string[]): boolean {
  const isGiven = (word: string, name: string): boolean =>
    word === name ||
    (word.startsWith(`${name}=`) && !/=(?:false|none)$/.test(word)) ||
    (name.length === 2 && /^-[a-zA-Z]{2,3}$/.test(word) && word.includes(name.charAt(1)));
  return args.some((word) => names.some((name) => isGiven(word, name)));
}

/** Which options take a value is not listed, so a word that follows an option is tried both ways. */
const mayBeValue = (args: string[], at: number): boolean => /^-[^=]+$/.test(args[at - 1] ?? '');

function fits(words: Form['words'], args: string[], at: number): boolean {
  const [word, ...rest] = words;
  const argument = args[at];
  if (word === undefined || argument === undefined) return word === undefined || word === '$';
  // What follows `--` belongs to another program.
  if (argument === '--') return false;
  if (argument.startsWith('-')) return fits(words, args, at + 1);
  if (word === '**') return fits(rest, args, at) || (!ONLY_LOOKS.test(argument) && fits(words, args, at + 1));
  if (word !== '$' && word.test(argument) && fits(rest, args, at + 1)) return true;
  return mayBeValue(args, at) && fits(words, args, at + 1);
}

export function isForm(text: string, args: string[]): boolean {
  const { words, needs, forbids } = forms.get(text) ?? formOf(text);
  if (!needs.every((names) => hasOption(args, names)) || hasOption(args, forbids)) return false;
  return fits(
    words,
    args.slice(0, MOST_WORDS).map((word) => word.slice(0, LONGEST_WORD)),
    0,
  );
}
