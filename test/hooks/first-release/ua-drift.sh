#!/bin/sh
# Starts Graph Drift (ua-drift) for a git hook or for Claude Code:
#
#   ua-drift.sh hook <name> [git's arguments]
#   ua-drift.sh notice [--after-tool]
#
# It finds Node, allows it 9 seconds, and always exits 0. `ua-drift install` writes this file.

exec 2>/dev/null
here=${0%/*}
[ "$here" != "$0" ] || here=.
call=$*

give_up() {
  case $call in
    hook*) echo "ua-drift: the knowledge graphs were not checked: $1." ;;
    notice) echo "[understand-anything] The knowledge graphs were not checked, and may be out of date: $1." ;;
  esac
  exit 0
}

find_node() {
  if [ -d .git ]; then common=.git; else common=$(git rev-parse --git-common-dir); fi
  IFS= read -r recorded <"$common/ua-drift/node-path"
  # A graphical git client often has a PATH without Node.
  for node in "${recorded-}" "$(command -v node)"; do
    [ -f "$node" ] && [ -x "$node" ] && return 0
  done
  for prefix in /opt/homebrew /usr/local "${HOME-}/.volta" "${NVM_DIR:-${HOME-}/.nvm}"/versions/node/v[2-9][0-9].*; do
    node=$prefix/bin/node
    [ -x "$node" ] && return 0
  done
  return 1
}

case $call in
  'hook post-commit')
    # The program would pass over these too, but only after a start of Node for each commit.
    grep -q '^pick ' "${GIT_DIR:-.git}/rebase-merge/git-rebase-todo" && exit 0
    ;;
  'hook post-rewrite amend')
    # post-commit has just printed the same lines.
    exec >/dev/null
    ;;
  notice*)
    # Where the branch has the team's notice, that one speaks and this clone's own does not.
    if [ ! -f "$here/ua-session-notice.sh" ] && [ -f scripts/hooks/ua-session-notice.sh ]; then
      grep -q "ua-session-notice\.sh.*${2-}" .claude/settings.json && exit 0
    fi
    ;;
esac

program=$here/cli.js
[ -f "$program" ] || program=$here/ua-stale-check.mjs
[ -f "$program" ] || give_up 'the detector is missing, and has to be installed again'
find_node || give_up 'Node was not found'

# A background job gets no stdin unless it is handed one. The Node may be an editor's Electron.
{ ELECTRON_RUN_AS_NODE=1 "$node" "$program" "$@" <&3 3<&- & } 3<&0
job=$!
# The program keeps its own time limit, except while a system call blocks it.
(
  sleep 9 &
  nap=$!
  trap 'kill "$nap"; exit' TERM
  wait "$nap" && kill -9 "$job"
) >/dev/null &
watchdog=$!
trap 'kill "$job" "$watchdog"; exit 0' HUP INT TERM
wait "$job"
status=$?
kill "$watchdog"
[ "$status" = 0 ] || give_up "the detector ended with status $status"
exit 0
