// Where a Python script stopped.
import type { OutputClues } from '../../../effects/trace/clues.js';
import { type ClueReader, few, MAX_CLUES } from './lines.js';

const FRAME = /^ {2}File "(.+)", line (\d+)(, in .+)?$/;

function pythonErrors(lines: string[]): Pick<OutputClues, 'unparsedScripts' | 'tracebacks'> {
  const unparsedScripts: string[] = [];
  const tracebacks: { script: string; lines: number[] }[] = [];
  let frames: { file: string; line: number; place?: string }[] = [];
  for (const line of lines) {
    const [, file, number, place] = FRAME.exec(line) ?? [];
    if (file !== undefined) frames.push({ file, line: Number(number), place });
    const [outermost] = frames;
    // The first line that is not indented names the error, and ends the traceback.
    if (!outermost || !/^\S/.test(line)) continue;
    const script = outermost.file;
    if (outermost.place === undefined && /^(?:Syntax|Indentation|Tab)Error/.test(line)) unparsedScripts.push(script);
    if (outermost.place === ', in <module>') {
      const own = frames.filter((frame) => frame.file === script && frame.place !== undefined);
      tracebacks.push({ script, lines: own.slice(0, MAX_CLUES).map((frame) => frame.line) });
    }
    frames = [];
  }
  return { unparsedScripts: few(unparsedScripts), tracebacks: few(tracebacks) };
}

export const python: ClueReader = {
  sign: /File "/,
  read: pythonErrors,
};
