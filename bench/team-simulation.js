// The month of one kind of machine, as the rows of its turns and of the tables that the team review reads.
// Turns to a minute and to a prompt, and the shares of minutes with a saving or an edit, are close to real transcripts'.
import { randomLcg } from 'd3-random';

export const MONTHS = ['2026-10', '2026-11'];

const MODELS = ['claude-sonnet-4-5', 'claude-opus-4-5', 'claude-haiku-4-5'];
const SAVINGS = ['cache-idle', 'long-context', 'large-results', 'repeat-slices'];
const MINUTE_MS = 60_000;

export function simulateMonth(kind, month, turns) {
  const random = randomLcg(kind * MONTHS.length + MONTHS.indexOf(month) + 1);
  const upTo = (most) => 1 + Math.floor(random() * most);
  const pick = (list) => list[upTo(list.length) - 1];
  const hex = (digits) => Array.from({ length: digits }, () => (upTo(16) - 1).toString(16)).join('');
  // A UUID but for its last part, in which each machine that works this way gets a number of its own.
  const newId = () => `${hex(8)}-${hex(4)}-${hex(4)}-${hex(4)}-`;

  const tables = { sessions: [], prompts: [], turns: [], spend: [], savings: [], edit_counts: [], rewinds: [] };
  let clock = Date.parse(month);
  let left = turns;
  const now = () => new Date(clock).toISOString();

  function addMinute(prompt, model) {
    clock += MINUTE_MS;
    const count = Math.min(left, upTo(4));
    left -= count;
    const [input, output, read, write] = [50, 1500, 150_000, 6000].map((most) => count * upTo(most));
    const usd = [input * 3e-6, output * 15e-6, read * 0.3e-6, write * 3.75e-6];
    const cost = usd[0] + usd[1] + usd[2] + usd[3];
    const saving = random() < 0.5 ? cost / 4 : 0;
    const where = { ...prompt, ts: now() };
    tables.spend.push({
      ...where,
      model,
      prompt_model: model,
      thread: 'main',
      turns: count,
      lower_bound_turns: 0,
      input_tokens: input,
      output_tokens: output,
      cache_read_tokens: read,
      cache_write_tokens: write,
      cost_usd: cost,
      input_usd: usd[0],
      output_usd: usd[1],
      cache_read_usd: usd[2],
      cache_write_usd: usd[3],
      saving_usd: saving,
    });
    for (let turn = 0; turn < count; turn++) {
      const tokens = { input_tokens: input / count, output_tokens: output / count };
      const cached = { cache_read_tokens: read / count, cache_write_tokens: write / count };
      tables.turns.push({ ...where, turn_id: newId(), model, ...tokens, ...cached, cost_usd: cost / count });
    }
    if (saving > 0) tables.savings.push({ ...where, name: pick(SAVINGS), turns: count, usd: saving, turns_usd: cost });
    if (random() < 0.3) tables.edit_counts.push({ ...where, bash_edits: upTo(2) - 1, tool_edits: upTo(3) });
    return count;
  }

  function addPrompt(session, model) {
    const prompt = { ...session, prompt_id: newId(), ts: now() };
    let count = 0;
    for (let minutes = upTo(7); minutes > 0 && left > 0; minutes--) count += addMinute(prompt, model);
    tables.prompts.push({ ...prompt, turns: count });
    if (random() < 0.01) tables.rewinds.push({ ...prompt, rewind_id: newId(), verdict: pick(['safe', 'unsafe']) });
  }

  while (left > 0) {
    const repository = `repository-${upTo(3)}-`;
    const session = { session_id: newId(), repository };
    const [started_at, leftBefore, model] = [now(), left, pick(MODELS)];
    for (let prompts = upTo(19); prompts > 0 && left > 0; prompts--) addPrompt(session, model);
    const bash_first = kind % 3 === 0 ? 'on' : 'off';
    tables.sessions.push({ ...session, started_at, ended_at: now(), bash_first, turns: leftBefore - left });
    clock += upTo(120) * MINUTE_MS;
  }
  return tables;
}
