import { createHash, type Hash, hash } from 'node:crypto';

// Digests only tell a few versions of one file apart, so a short and fast one will do.
const LENGTH = 12;

export const startDigest = (): Hash => createHash('sha1');
export const endDigest = (started: Hash): string => started.digest('base64url').slice(0, LENGTH);

export const digest = (content: string | Uint8Array): string => hash('sha1', content, 'base64url').slice(0, LENGTH);
