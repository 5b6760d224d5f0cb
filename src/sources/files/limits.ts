const MB = 1024 * 1024;

/** Longer lines go through the tokenizer instead of `JSON.parse`. */
export const MAX_PLAIN_LINE = 4 * MB;
/** A longer line is refused. */
export const MAX_LINE = 1024 * MB;
/** A tokenized record that nests deeper is refused. */
export const MAX_DEPTH = 500;
/** The tokenizer cuts a string at this length. */
export const MAX_STRING = 2 * MB;
