/** Each line with its line end, so that joining them gives the text back. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export const withoutEnd = (line: string): string => line.replace(/\r?\n?$/, '');

export const toLf = (text: string): string => text.replaceAll('\r\n', '\n');

export const toCrlf = (text: string): string => toLf(text).replaceAll('\n', '\r\n');

export const hasCrlf = (text: string): boolean => text.includes('\r\n');

export const hasBareLf = (text: string): boolean => /(?<!\r)\n/.test(text);
