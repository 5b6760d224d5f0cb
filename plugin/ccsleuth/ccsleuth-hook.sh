#!/bin/sh
# Starts the hook. `ccsleuth recorder install` writes places.sh and hook/ beside this file.
# The commands in hooks/ end with `exit 0`, whatever happens here: Claude Code would show a failure at every call,
# and takes exit code 2, which sh gives once this file is gone, as an order to block the prompt.
here=${0%/*}
. "$here/places.sh"
# Either of these can triple the time that Node takes to start, and the hook needs neither.
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS

# Prints the first Node on the PATH that the project, or a repository around it, cannot have supplied.
find_node() {
  project=$(cd "${CLAUDE_PROJECT_DIR:-.}" && pwd -P)
  above=$project
  while above=${above%/*}; [ "$above" ] && ! [ "$above" -ef "$HOME" ]; do
    [ -e "$above/.git" ] && project=$above
  done
  set -f
  IFS=:
  for folder in $PATH; do
    case $folder in *node_modules* | [!/]* | '') continue ;; esac
    [ -x "$folder/node" ] || continue
    case $folder/ in "$project"/*) continue ;; esac
    case $(cd "$folder" && pwd -P)/ in "$project"/*) continue ;; esac
    printf '%s\n' "$folder/node"
    return
  done
}

# The Node that ran the installer may have been replaced since.
[ -x "$CCSLEUTH_NODE" ] || CCSLEUTH_NODE=$(find_node)
exec "$CCSLEUTH_NODE" "$here/hook/main.js" "$CCSLEUTH_DATA"
