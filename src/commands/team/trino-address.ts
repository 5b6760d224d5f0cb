import { UsageError } from '../../failure.js';

export interface TrinoAddress {
  /** As `https://trino.example.com:8443`. */
  server: string;
  catalog: string;
  schema: string;
}

export const isUrl = (source: string): boolean => /^[a-z][a-z\d+.:-]+:\/\//i.test(source);

export function parseTrinoAddress(source: string): TrinoAddress {
  const url = URL.canParse(source) ? new URL(source) : null;
  if (url?.username || url?.password) {
    throw new UsageError('Other programs can see a command line. Put credentials in TRINO_USER and TRINO_PASSWORD.');
  }
  const [, catalog, schema] = /^\/([\w-]+)\/([\w-]+)\/?$/.exec(url?.pathname ?? '') ?? [];
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.search || !catalog || !schema) {
    throw new UsageError("Give a folder, or Trino's address in the form https://HOST/CATALOG/SCHEMA.");
  }
  return { server: url.origin, catalog, schema };
}
