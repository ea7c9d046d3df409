#!/bin/sh
# Starts Graph Drift (ua-drift) for git or for an agent. `ua-drift install` writes this file.
#
#   ua-drift.sh hook <name> [git's arguments]               has 9 seconds, and always exits 0
#   ua-drift.sh notice [--after-tool | --for <agent>]       the same
#   ua-drift.sh merge-driver <base> <ours> <theirs> <path>  has 2 minutes; a failure leaves <ours> as it was
#   ua-drift.sh mcp                                         or any other command of the full CLI

here=${0%/*}
[ "$here" != "$0" ] || here=.
call=$*
if [ -d .git ]; then common=.git; else common=$(git rev-parse --git-common-dir 2>/dev/null); fi
home=$common/ua-drift
preferred=

give_up() {
  notice="[understand-anything] The knowledge graphs were not checked, and may be out of date: $1."
  case $call in
    hook*) echo "ua-drift: the knowledge graphs were not checked: $1." ;;
    notice) echo "$notice" ;;
    'notice --for cursor') echo "{\"additional_context\":\"$notice\"}" ;;
    'notice --for '*) echo "{\"hookSpecificOutput\":{\"hookEventName\":\"SessionStart\",\"additionalContext\":\"$notice\"}}" ;;
    notice*) ;;
    *) echo "ua-drift: $1." >&2 && exit 2 ;;
  esac
  exit 0
}

find_node() {
  { IFS= read -r recorded <"$home/node-path"; } 2>/dev/null
  # A graphical git client often has a PATH without Node.
  for node in "${recorded-}" "$(command -v node)"; do
    [ -f "$node" ] && [ -x "$node" ] && return 0
  done
  for prefix in /opt/homebrew /usr/local "${HOME-}/.volta" "${NVM_DIR:-${HOME-}/.nvm}"/versions/node/v[2-9][0-9].*; do
    node=$prefix/bin/node
    [ -x "$node" ] && return 0
  done
  give_up 'Node was not found'
}

# Takes the first of these scripts that is there.
find_program() {
  for program; do [ -f "$program" ] && return 0; done
  return 1
}

# The team's detector has no parsers, so it can neither merge a graph nor bring one into a new work tree.
find_full_cli() {
  packaged=node_modules/ua-drift/dist/cli.js
  find_program "$home/cli.js" "$packaged" "$common/../$packaged"
}

# Runs the program for at most $1 seconds. It keeps its own time limit, except while a system call blocks it.
run_within() {
  limit=$1
  shift
  find_node
  # A background job gets no stdin unless it is handed one. The Node may be an editor's Electron.
  { ELECTRON_RUN_AS_NODE=1 "$node" "$program" "$@" <&3 3<&- & } 3<&0
  job=$!
  (
    sleep "$limit" &
    nap=$!
    trap 'kill "$nap"; exit' TERM
    wait "$nap" && kill -9 "$job"
  ) >/dev/null 2>&1 &
  watchdog=$!
  trap 'kill "$job"' HUP INT TERM
  wait "$job"
  status=$?
  kill "$watchdog" 2>/dev/null
  return "$status"
}

case $call in
  'hook post-commit')
    # The program would pass over these too, but only after a start of Node for each commit.
    grep -qs '^pick ' "${GIT_DIR:-.git}/rebase-merge/git-rebase-todo" 2>/dev/null && exit 0
    ;;
  'hook post-rewrite amend')
    # post-commit has just printed the same lines.
    exec >/dev/null
    ;;
  'hook post-checkout 0000000000'*)
    # Git has made a new work tree.
    find_full_cli && preferred=$program
    ;;
  notice | 'notice --after-tool')
    # Where the branch has the team's notice, that one speaks and this clone's own does not.
    if [ ! -f "$here/ua-session-notice.sh" ] && [ -f scripts/hooks/ua-session-notice.sh ]; then
      grep -qs "ua-session-notice\.sh.*${2-}" .claude/settings.json && exit 0
    fi
    ;;
esac

case ${1-} in
  hook | notice)
    exec 2>/dev/null
    find_program "$preferred" "$here/cli.js" "$here/ua-stale-check.mjs" ||
      give_up 'the detector is missing, and has to be installed again'
    run_within 9 "$@" || give_up "the detector ended with status $status"
    ;;
  merge-driver)
    find_full_cli || give_up 'merging a graph needs the full CLI, so git merges it by lines'
    copy=$3.ua-drift
    trap 'rm -f "$copy"' EXIT
    cp "$3" "$copy" && run_within 120 merge-driver "$2" "$copy" "$4" "$5" && mv -f "$copy" "$3"
    ;;
  *)
    if ! find_full_cli; then
      command -v ua-drift >/dev/null && cd "./${GIT_PREFIX-}" && exec ua-drift "$@"
      give_up 'this needs the full CLI. Install the package ua-drift, or install the hooks from the editor'
    fi
    find_node
    # Git starts an alias at the top of the work tree, and tells where it was called.
    program=$(cd "${program%/*}" && pwd)/cli.js
    cd "./${GIT_PREFIX-}" && ELECTRON_RUN_AS_NODE=1 exec "$node" "$program" "$@"
    ;;
esac
