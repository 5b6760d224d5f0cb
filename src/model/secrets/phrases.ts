// Secrets that the words before them give away: in HTTP headers, SQL, a few file formats, and sentences.
import { spansOf, type TextSpan } from './span.js';

const QUOTED = String.raw`(?:'[^'\n]{1,512}(?:'|$)|\\?"(?!\$)[^"\n]{1,512}(?:"|$))`;
const CREDENTIAL = String.raw`(?<secret>[\w.~+/=:-]{4,})`;
const HEADER_VALUE = String.raw`\\?["']?\]? {0,4}(?::|=>|=|,) {0,8}\\?["'\`]?`;
const WORD_WITH_DIGIT = String.raw`(?=\S{0,64}\d)\S{6,256}`;

const SHAPES = [
  String.raw`\bAuthorization${HEADER_VALUE}(?:Basic|Bearer|Token|Bot|ApiKey|Api-Key|Key|Digest|NTLM) {1,8}${CREDENTIAL}`,
  String.raw`\bAuthorization${HEADER_VALUE}(?=[\w.-]{0,64}\d)(?=[\w.~+/=-]{16})${CREDENTIAL}`,
  // "Bearer token" is only words, so what follows must be long, or hold a digit.
  String.raw`\bBearer {1,8}(?=[\w.~+/=-]{0,64}\d|[\w.~+/=-]{20})${CREDENTIAL}`,
  String.raw`\bCookie${HEADER_VALUE}(?=[\w.-]{1,64}=)(?<secret>[^"'\n]+)`,
  // Python's HTTP clients: auth=('ann', 'password')
  String.raw`\b(?:auth ?= ?|(?:HTTP)?(?:Basic|Digest)Auth)\([^,()\n]{1,128}, ?(?<secret>${QUOTED})`,
  // SQL
  String.raw`\b(?:(?:with|encrypted|login|set|(?:user|role) \S{1,64}) password|identified (?:with \w{1,40} )?by) {1,4}(?<secret>${QUOTED})`,
  String.raw`\bpassword(?: |\()(?<secret>'[^'\s]{1,512}')`,
  // .netrc, .pgpass and Docker's config.json
  String.raw`\b(?:machine|login) \S{1,64}\s{1,16}login \S{1,64}\s{1,16}password (?!\$)(?<secret>[^\s"'\\]+)`,
  String.raw`(?<![^\s"'])[\w.*-]{1,128}:(?:543\d|6432|\*):[\w*-]{1,64}:[\w.*-]{1,64}:(?!\$)(?<secret>[^\s"']+)`,
  String.raw`"auth": ?(?<secret>"[A-Za-z\d+/=]{8,}"?)`,
  // AWS's parameter store. A value that starts with AQIC is still encrypted.
  String.raw`"SecureString",\s{0,40}"Value": ?(?!"AQIC)(?<secret>${QUOTED})`,
  // Google's app passwords, which are written in four groups.
  String.raw`PASS(?:WORD)?=["']?(?<secret>[a-z]{4}(?: [a-z]{4}){3})(?=["']?(?:\r?\n|$))`,
  // PowerShell
  String.raw`\bConvertTo-SecureString (?:-(?:String|AsPlainText|Force) ){0,3}(?<secret>${QUOTED})`,
  // Sentences
  String.raw`\b(?:password|passphrase|token|secret|(?:api|access) key)(?: for \S{1,64})? (?:is|was):? (?<secret>${QUOTED}|${WORD_WITH_DIGIT})`,
  String.raw`\b(?:api|access|secret) key ?[:=] ?(?<secret>${WORD_WITH_DIGIT})`,
  String.raw`\b(?:with|use|using|and|login \S{1,64}) (?:the )?(?:password|passphrase) (?<secret>${WORD_WITH_DIGIT})`,
].map((source) => new RegExp(source, 'gi'));

const WORTH_A_LOOK = /auth|bearer|cookie|pass|identified|securestring|token|secret| key|:(?:543\d|6432|\*):/i;

export function findInPhrases(text: string): TextSpan[] {
  return WORTH_A_LOOK.test(text) ? SHAPES.flatMap((shape) => spansOf(text, shape)) : [];
}
