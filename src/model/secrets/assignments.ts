// Values given to a secret name, in a shell, a settings file or source code.
import { NAME_HINT, type SecretKind, secretKindOf } from './names.js';
import { isRandom } from './placeholders.js';
import { matchAt, matchesOf, type NamedSpan, type TextSpan } from './span.js';
import { closingQuote, isReference, openingQuoteAt, valueEnd } from './values.js';

interface Name {
  text: string;
  kind: SecretKind;
  /** The last characters before it on its line. */
  before: string;
  /** A quote closes right after it. */
  isQuoted: boolean;
}

/** One way to write an assignment: what lies between the name and the value, and where the value then ends. */
interface Form {
  link: RegExp;
  /** Null when what follows is no secret after all. */
  end(text: string, start: number, name: Name): number | null;
}

const NAME = /[\w-]+/g;
const LONGEST_NAME = 100;
const LOOK_BACK = 48;

/** A call, an index or a field of a well-known object. */
const CODE =
  /(?:[A-Za-z_.]{1,64}[([]|[\w:]{1,64}\.[\w.]{1,64}[([]|(?:process|os|self|this|args|config|settings|env|req|secrets|var)\.\w|[([{])/y;
/** Without quotes, a variable's name looks like a value, unless it has a digit or is long. */
const RANDOM_WORD = /(?=[^\s"',;()]{0,64}\d)[^\s"',;()]{6}|(?![a-z]+(?:[A-Z][a-z]+)*\b)[A-Za-z+/]{20}/y;
const TYPE_NAME = /(?:str|string|String|bytes|int|number|bool|boolean|any|unknown|text|Optional|SecretStr)\b/y;
/** Before a line of a file, Read and `cat -n` put its number, `grep` also the file's name, and a diff a sign. */
const LINE_START = /(?:^|\n|\\n)(?: *\d+[→\t:]|[\w./-]*\.\w+:(?:\d+:)?|[+-])?[ \t]*(?:- )?$/;
const REST_OF_LINE = /[^\r\n]{1,256}(?![^\r\n])/y;
const ENCLOSING_QUOTE = /(?:^|[\s=(,[])(\\?["'])(?:export |set |\$env:)?$/;
const SETTER =
  /(?:\b(?:ENV|setx|setenv)|\b(?:config|configure|secrets?|env)[: ]set(?: --?\w{1,12})?|\bset -\w{1,3}) \S*$/;
const EMPTY = /(\\?["'])\1(?!\1)/y;

const isQuoted = (text: string, start: number) => openingQuoteAt(text, start) !== undefined;

/** `NAME=value`, as in a shell, a URL, a connection string or a Python call. */
function afterBareEquals(text: string, start: number, { before, text: name }: Name): number | null {
  const enclosing = ENCLOSING_QUOTE.exec(before)?.[1];
  if (enclosing) return closingQuote(text, start, enclosing).position;
  if (isQuoted(text, start)) return matchAt(/["'](?:[\s)]|$)/y, text, start) ? null : valueEnd(text, start);
  if (/[?&]$/.test(before)) return start + (matchAt(/[^\s"'&#)]*/y, text, start) ?? '').length;
  // A call passes a variable on, as in `login(password=password)`, and a script counts, as in `PASS=0`.
  const passesVariable = /(?:\(|, ?|\n +)$/.test(before) && matchAt(/[A-Za-z_.]{1,64}[,)]/y, text, start);
  if (passesVariable || matchAt(/\d(?![^\s;])/y, text, start)) return null;
  return name !== name.toUpperCase() && matchAt(CODE, text, start) ? null : valueEnd(text, start);
}

/** `name = value` or `name: value`. Code assigns variables to these names too, so the value must look like a literal. */
function afterSpacedSign(text: string, start: number, name: Name): number | null {
  // The name and the value are in one string, as in 'X-Token: abc'. A quote where the value would start closes it.
  const isHeader = ENCLOSING_QUOTE.test(name.before) && !name.isQuoted;
  if (isQuoted(text, start)) return isHeader ? null : valueEnd(text, start);
  if (matchAt(CODE, text, start) || matchAt(TYPE_NAME, text, start) || name.text === 'PASS') return null;
  if (LINE_START.test(name.before)) {
    const line = matchAt(REST_OF_LINE, text, start) ?? '';
    if (isSetting(name, line)) return start + line.length;
  }
  const isWholeHeader = isHeader && matchAt(/[^\s"']{1,256}\\?["']/y, text, start);
  return isWholeHeader || matchAt(RANDOM_WORD, text, start) ? valueEnd(text, start) : null;
}

/** A line of YAML or of an INI file, where a value needs no quotes, rather than a line of code or a sentence. */
function isSetting({ kind, text }: Name, value: string): boolean {
  if (value === '' || /[,;{(]$|["']|^[|>]/.test(value) || /^[a-z]+(?:[_.][a-z_]+)+$/.test(value)) return false;
  return !value.includes(' ') || (kind === 'password' && !/^[A-Z][a-z]/.test(text));
}

/** `--password value`, `ENV API_KEY value` or `npm config set _authToken value`. */
function afterSpace(text: string, start: number, { text: name, before }: Name): number | null {
  const takesValue = name.startsWith('-') || SETTER.test(before) || name === 'requirepass';
  return takesValue && text[start] !== '-' ? valueEnd(text, start) : null;
}

/** `setenv("API_KEY", "value")`, but not a list of names. */
function asNextArgument(text: string, start: number, { before }: Name): number | null {
  const isCall = /(?:env|set|put|add|define)\w*\( ?\\?["']$/i.test(before);
  return isCall && isQuoted(text, start) ? valueEnd(text, start) : null;
}

function inElement(text: string, start: number, { before }: Name): number | null {
  const content = before.endsWith('<') ? matchAt(/[^<\n]{1,512}(?=<\/|$)/y, text, start) : undefined;
  return content === undefined ? null : start + content.length;
}

/** A table of settings. Others describe a column or a field of that name, so the cell must be one random word. */
function inNextCell(text: string, start: number, { before }: Name): number | null {
  if (!/(?:^|[\n│║|→\t]) *$/.test(before)) return null;
  const cell = matchAt(/[\w+/=.~-]{16,512}(?= {0,200}(?:[│║|]|$))/my, text, start);
  return cell && isRandom(cell) ? start + cell.length : null;
}

const FORMS: Form[] = [
  { link: /=(?![=>~\s])/y, end: afterBareEquals },
  // A default in a shell: ${TOKEN:-value}
  { link: /:[-=](?=[^\s}]{1,256}\})/y, end: (text, start) => text.indexOf('}', start) },
  // Kubernetes, and settings in XML: the name is one field's value, and the secret is the next field's.
  { link: /["']?,?\s{1,40}(?:[+-]|\d{1,6}[→\t])?\s{0,40}["']?value["']?(?:: ?|=)/y, end: valueEnd },
  // A comparison gives a password away as well as an assignment does.
  {
    link: / {0,4}[=!]==? {0,4}(?=["'])/y,
    end: (text, start, { kind }) => (kind === 'password' ? valueEnd(text, start) : null),
  },
  // The name may be quoted or an index, and may have a type: env['TOKEN'] = x, 'token' => x, token: str = x
  {
    link: /(?:\\?["'])?\]?(?:(?:: ?[\w&[\]]{1,24}| string)? {0,32}(?:=>|(?:[:?]|\|\||\?\?)?=(?!=))| {0,4}:(?![:/]))[ \t]{0,32}/y,
    end: afterSpacedSign,
  },
  { link: /\\?["'], ?/y, end: asNextArgument },
  { link: />/y, end: inElement },
  { link: / {1,40}[│|] {1,4}|(?<!--[\w-]{1,40}) {2,40}(?=[\w+/=.~-]{16})/y, end: inNextCell },
  { link: /(?: |\\\r?\n){1,40}/y, end: afterSpace },
];

function valueAfter(text: string, nameEnd: number, name: Name): TextSpan | null {
  for (const form of FORMS) {
    const link = matchAt(form.link, text, nameEnd);
    if (link === undefined) continue;
    const start = nameEnd + link.length;
    if (isReference(text, start) || matchAt(EMPTY, text, start)) return null;
    const end = form.end(text, start, name);
    return end === null ? null : { start, end };
  }
  return null;
}

export function findAssigned(text: string): NamedSpan[] {
  if (!NAME_HINT.test(text)) return [];
  const values: NamedSpan[] = [];
  for (const { index, 0: word } of matchesOf(text, NAME)) {
    if (index < (values.at(-1)?.end ?? 0) || word.length > LONGEST_NAME || !NAME_HINT.test(word)) continue;
    // The `n` of a `\n` before the name is no part of it.
    const start = text[index - 1] === '\\' && word.startsWith('n') ? index + 1 : index;
    const name = text.slice(start, index + word.length);
    const kind = secretKindOf(name);
    if (kind === null) continue;
    const before = text.slice(Math.max(0, start - LOOK_BACK), start);
    const end = index + word.length;
    const value = valueAfter(text, end, { text: name, kind, before, isQuoted: isQuoted(text, end) });
    if (value) values.push({ ...value, name });
  }
  return values;
}
