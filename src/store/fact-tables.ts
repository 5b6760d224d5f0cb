import type {
  BackupFileFact,
  CallFact,
  ContextFact,
  MarkFact,
  PromptFact,
  ResponseFact,
  ResultFact,
} from '../transcript/facts.js';
import { fieldsOf } from './columns.js';

export const FACT_FIELDS = {
  contexts: fieldsOf<ContextFact>('agent cwd version entrypoint firstTs lastTs'),
  marks: fieldsOf<MarkFact>('kind value line'),
  prompts: fieldsOf<PromptFact>('promptId ts kind text permissionMode cwd version'),
  responses: fieldsOf<ResponseFact>(
    `messageId part record agent ts model version branch input output cacheRead cacheWrite cacheWrite1h webSearches
    finished speed geo tier`,
  ),
  calls: fieldsOf<CallFact>('callId record messageId agent ts tool command path detail nested line'),
  results: fieldsOf<ResultFact>('callId ts cwd ending detail nested line'),
  backupFiles: fieldsOf<BackupFileFact>('name digest modified'),
};
