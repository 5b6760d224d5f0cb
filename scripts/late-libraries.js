// The source calls `require` for a large library that most runs do not need. The bundler would still put that library
// in the caller's file, and Node takes time to scan code that it never runs: one of string-width's patterns alone
// takes a third of a short run. This gives each a file of its own.
const LIBRARIES = [
  'unbash',
  'acorn',
  '@sveltejs/acorn-typescript',
  'yaml',
  'smol-toml',
  '@lezer/python',
  'diff',
  'string-width',
  'wrap-ansi',
  'valibot',
  're2js',
  'cli-progress',
];

const fileOf = (library) => `${library.replace(/^@/, '').replace('/', '-')}.js`;

export const lateLibraries = () => ({
  name: 'late-libraries',
  buildStart() {
    for (const id of LIBRARIES) this.emitFile({ type: 'chunk', id, fileName: fileOf(id), preserveSignature: 'strict' });
  },
  resolveId(id, importer, { kind }) {
    // Another library may want another version of it.
    const isLate = kind === 'require-call' && LIBRARIES.includes(id) && importer.endsWith('.ts');
    return isLate ? { id: `./${fileOf(id)}`, external: 'absolute' } : null;
  },
});
