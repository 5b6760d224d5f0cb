// Makes the step for one file out of a step whose files were not known.
import type { Action } from '../../model/change.js';
import { type Places, scopeOf } from '../replay/scope.js';
import { ABSENT, type Contents } from '../rewind/contents.js';
import type { Step } from '../rewind/history.js';

export class StepMaker {
  constructor(
    private readonly places: Places,
    private readonly contents: Contents,
  ) {}

  onFile(vague: Step, path: string, { action, isKeptByGit }: { action: Action; isKeptByGit: boolean }): Step {
    return {
      ...vague,
      path,
      target: 'file',
      action,
      scope: scopeOf(path, { kind: vague.kind, method: vague.method, isFile: true, isKeptByGit }, this.places),
      evidence: 'inferred',
      seenBy: null,
      origin: null,
      movedTo: null,
      contentBefore: this.contents.newContent(),
      contentAfter: action === 'delete' ? ABSENT : this.contents.newContent(),
    };
  }
}
