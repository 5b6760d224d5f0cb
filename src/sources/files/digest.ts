import crypto, { type Hash } from 'node:crypto';

// Digests only tell a few versions of one file apart, so a short and fast one will do.
const LENGTH = 12;

export const startDigest = (): Hash => crypto.createHash('sha1');
export const endDigest = (hash: Hash): string => hash.digest('base64url').slice(0, LENGTH);

/** `hash`, which Node has from 20.12, is much the faster on short content. */
export const digest = (content: string | Uint8Array): string =>
  crypto.hash?.('sha1', content, 'base64url').slice(0, LENGTH) ?? endDigest(startDigest().update(content));
