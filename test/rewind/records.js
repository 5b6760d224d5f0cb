// Records that few sessions have.

export const startJob = (session, command = 'sleep 5; date > b.txt') =>
  session.bash(command, { input: { run_in_background: true }, result: { backgroundTaskId: 'job1' } });

export function endJob(session, callId) {
  const fields = `<task-id>job1</task-id><tool-use-id>${callId}</tool-use-id><status>completed</status>`;
  session.add({ type: 'user', message: { role: 'user', content: `<task-notification>${fields}</task-notification>` } });
  return session.reply();
}

export function stopHook(session, command) {
  session.reply();
  return session.add({ type: 'system', subtype: 'stop_hook_summary', hookInfos: [{ command }], hookErrors: [] });
}

export function gitStatus(session, lines) {
  const gitStatus = `Current branch: main\n\nStatus:\n${lines}\n\nRecent commits:\n1a2b3c4 Start`;
  return session.add({ type: 'attachment', attachment: { type: 'session_context', context: { gitStatus } } });
}

export const noticed = (session, file) =>
  session.add({ type: 'attachment', attachment: { type: 'edited_text_file', filename: session.path(file) } });
