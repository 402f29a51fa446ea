# Runs and times the steps of .ci/run. A step that fails does not stop the next one, but fails the whole.

records=$(mktemp -d)
lane=
lanes=()
touch "$records/summary"

# step COMMAND...: runs it, and notes its time. In a lane, its output is held back and printed whole.
step() {
  local began=$SECONDS result=ok
  if [ -z "$lane" ]; then
    printf '\n== %s\n' "$*"
    "$@" || result=FAILED
  else
    printf '\n== %s\n' "$*" >"$records/$lane.log"
    "$@" >>"$records/$lane.log" 2>&1 || result=FAILED
  fi
  {
    flock 9
    [ -z "$lane" ] || { cat "$records/$lane.log" && rm "$records/$lane.log"; }
    printf '%-12s %5d s  %-6s  %s\n' "${lane:--}" $((SECONDS - began)) $result "$*" | tee -a "$records/summary"
  } 9>"$records/lock"
}

# side_by_side FUNCTION...: runs each as a lane, and waits for all.
side_by_side() {
  local name i
  printf '\n== side by side: %s\n' "$*"
  # With job control, each lane is a process group, and its programs do not ignore SIGINT.
  set -m
  for name; do
    (lane=$name; "$name") </dev/null &
    lanes+=($!)
  done
  set +m
  for ((i = 1; i <= $#; i++)); do
    wait "${lanes[i - 1]}" || printf '%-12s %7s  FAILED  the lane broke off\n' "${!i}" '' >>"$records/summary"
  done
  lanes=()
}

has_failed() { grep -q '  FAILED  ' "$records/summary"; }

stop_if_failed() { ! has_failed || exit 1; }

finish() {
  local status=$? group
  for group in "${lanes[@]}"; do kill -- "-$group" 2>/dev/null || true; done
  # These are the steps that an interruption has cut short.
  cat "$records"/*.log 2>/dev/null || true
  printf '\n== summary\n'
  cat "$records/summary"
  ! has_failed || status=1
  printf '%d min %d s in all, exit status %d\n' $((SECONDS / 60)) $((SECONDS % 60)) $status
  rm -rf "$records"
  exit $status
}
trap finish EXIT
trap 'exit 130' INT
trap 'exit 143' TERM
