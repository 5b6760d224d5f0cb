// A program's prompts are seldom like a person's, so no rate per prompt is taken over both.
import type { StartedBy } from '../../session/row.js';

/** A member of an agent team gets messages, but no prompts of its own. */
export type Prompter = Exclude<StartedBy, 'teammate'>;

/** Whose prompts a report studies: people's, unless programs sent all that there are. */
export function studiedIn(prompts: { started_by: StartedBy }[]): Prompter {
  const sentBy = (who: Prompter) => prompts.some(({ started_by }) => started_by === who);
  return sentBy('program') && !sentBy('person') ? 'program' : 'person';
}
