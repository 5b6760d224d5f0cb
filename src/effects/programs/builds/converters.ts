import type { Program, Programs } from '../../shell/call.js';
import { each } from '../../shell/tables.js';
import { generator, tool, writesLastWord } from '../tools.js';

/** Converters name their output last: a file, or else stdout or a mere report. */
const writesLast: Program = (call) => {
  const output = call.args.at(-1) ?? '-';
  if (call.args[0] === 'mogrify') call.mayRewrite();
  else if (call.args[0] !== 'identify' && call.args.at(-2) !== '-i' && !/^-|:-?$/.test(output))
    call.change(output, { kind: 'tooling', creates: true });
};

const writesOperands: Program = (call) => {
  const options = call.options({ valued: ['-o'] });
  for (const file of options.has('-o') ? options.values('-o') : options.operands)
    call.change(file, { kind: 'tooling' });
};

const sshKeygen: Program = (call) => {
  const options = call.options({ valued: ['-f', '-t', '-b', '-C', '-N', '-F', '-R'] });
  const key = options.value('-f');
  if (key === undefined || options.has('-l', '-y', '-F', '-e')) return;
  for (const file of [key, `${key}.pub`]) call.change(file, { kind: 'tooling', creates: true });
};

export const converters: Programs = {
  ...each(['pandoc', 'dot', 'xmllint', 'mmdc', 'rsvg-convert', 'cwebp'], tool({ output: ['-o', '--output'] })),
  ...each(['convert', 'magick', 'ffmpeg'], writesLast),
  pdftotext: (call) => (call.args.at(-1)?.endsWith('.pdf') ? call.mayRewrite() : writesLast(call)),
  ...each(['pdflatex', 'xelatex', 'lualatex', 'latexmk', 'bibtex', 'biber', 'tectonic', 'typst'], generator),
  ...each(['strip', 'ranlib', 'optipng', 'oxipng'], writesOperands),
  ar: (call) => {
    const [operation = '', archive = ''] = call.args;
    if (operation.includes('x')) call.mayRewrite();
    else if (/[rqdms]/.test(operation)) call.change(archive, { kind: 'tooling', creates: true });
  },
  screencapture: writesLastWord,
  plutil: tool({ when: ['-convert', '-replace', '-insert', '-remove'], rewrites: 'unnamed', wholeWords: true }),
  openssl: tool({ report: ['-out', '-keyout'], wholeWords: true }),
  'ssh-keygen': sshKeygen,
};
