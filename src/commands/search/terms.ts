// What counts as a match, and the part of a text to show for one.

const EXCERPT_LENGTH = 160;
const SHOWN_BEFORE_MATCH = 40;

/** One spelling for text that a reader would call the same: any case, full-width or half-width, either slash. */
export const fold = (text: string): string => text.normalize('NFKC').toLowerCase().replaceAll('\\', '/');

const inOneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Pieces of text that must all occur, anywhere. A space in one stands for any white space. */
export class SearchTerms {
  private readonly terms: string[];

  constructor(typed: string[]) {
    // Paths are stored whole, so `./src/a.js` is to be found in `/shop/src/a.js`.
    this.terms = typed.map((term) => inOneLine(fold(term)).replace(/^\.\/(?=.)/, ''));
  }

  get folded(): string {
    return this.terms.join(' ');
  }

  areAllIn(text: string): boolean {
    const folded = fold(text);
    return this.terms.every((term) => (term.includes(' ') ? inOneLine(folded) : folded).includes(term));
  }

  /** The one of `texts` that holds the most terms, or the first of those that hold as many. */
  bestOf(texts: string[]): string {
    const counts = texts.map((text) => this.placesIn(inOneLine(text)).length);
    const most = counts.reduce((a, b) => Math.max(a, b), 0);
    return texts[counts.indexOf(most)] ?? '';
  }

  /** The part of `text` around the first term in it, as one line. */
  excerptOf(text: string): string {
    const line = inOneLine(text);
    const [place = 0] = this.placesIn(line);
    const start = Math.max(0, Math.min(place - SHOWN_BEFORE_MATCH, line.length - EXCERPT_LENGTH));
    const end = start + EXCERPT_LENGTH;
    // The cut may fall inside a character that takes two code units.
    const part = line.slice(start, end).replace(/\p{Cs}/gu, '');
    return `${start > 0 ? '…' : ''}${part}${end < line.length ? '…' : ''}`;
  }

  private placesIn(line: string): number[] {
    const folded = fold(line);
    return this.terms.map((term) => folded.indexOf(term)).filter((place) => place >= 0);
  }
}
