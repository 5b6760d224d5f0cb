-- Which commits and pushes were made in the turns that the rewind :rewind undid?
SELECT call_id, git_action, git_command, evidence FROM rewind_git_actions WHERE rewind_id = :rewind
