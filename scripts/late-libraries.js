// The source calls `require` for a large library that most runs do not need. The bundler would still put that library
// in the caller's file, and Node takes time to scan code that it never runs. This gives each a file of its own.
const LIBRARIES = ['unbash', 'acorn', '@lezer/python', 'diff'];

/** For the path of a module. Only `@lezer/python` uses the other packages in its scope. */
export const isLateLibrary = (id) =>
  LIBRARIES.some((library) => id.replaceAll('\\', '/').includes(`/node_modules/${library.split('/')[0]}/`));

const fileOf = (library) => `${library.replace(/^@/, '').replace('/', '-')}.js`;

export const lateLibraries = () => ({
  name: 'late-libraries',
  buildStart() {
    for (const id of LIBRARIES) this.emitFile({ type: 'chunk', id, fileName: fileOf(id), preserveSignature: 'strict' });
  },
  resolveId(id, _importer, { kind }) {
    return kind === 'require-call' && LIBRARIES.includes(id) ? { id: `./${fileOf(id)}`, external: 'absolute' } : null;
  },
});
