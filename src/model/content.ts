// What a file holds.
import { isUtf8 } from 'node:buffer';

/**
 * The bytes of a symbolic link are the path that it leads to. A content that is too large for memory stays in the file
 * `heldIn`, and its `bytes` are only a digest: it can be compared and copied, but not merged or put in a patch.
 */
export type Content = { exists: false } | { exists: true; bytes: Buffer; isLink?: boolean; heldIn?: string };

export const ABSENT: Content = { exists: false };

export const holding = (data: string | Buffer): Content => ({
  exists: true,
  bytes: typeof data === 'string' ? Buffer.from(data) : data,
});

export const isTooLargeToRead = (content: Content): boolean => content.exists && content.heldIn !== undefined;

export const isSame = (a: Content, b: Content): boolean =>
  a.exists && b.exists ? a.bytes.equals(b.bytes) && !a.isLink === !b.isLink : a.exists === b.exists;

export const isBinary = (content: Content): boolean =>
  content.exists && (isTooLargeToRead(content) || content.bytes.includes(0) || !isUtf8(content.bytes));

/** Null for a binary file or a link, and where there is no file. */
export const textOf = (content: Content): string | null =>
  content.exists && !content.isLink && !isBinary(content) ? content.bytes.toString() : null;
