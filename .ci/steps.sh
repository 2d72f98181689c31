# What .ci/run and .ci/long share. Each step runs even if an earlier one has failed.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Where apt can install them, no test may be skipped for lack of a program. The arguments are further packages.
install_programs() {
  command -v apt-get >/dev/null || return 0
  export CI=true
  local sudo=() packages=(7zip bubblewrap chromium-headless-shell curl default-jdk-headless fonts-dejavu-core g++ make nginx-light openssl python3-websockets redis-server tmux util-linux "$@")
  dpkg -s "${packages[@]}" >/dev/null 2>&1 && return
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
}

failed=
report=$(mktemp)
trap 'rm -f "$report"' EXIT

# Usage: step NAME COMMAND...
step() {
  local began=$SECONDS
  "${@:2}" || failed+=" $1"
  echo "The step $1 took $((SECONDS - began)) s."
}

# Runs mocha's command, and keeps its output for the counts.
counted() {
  "$@" 2>&1 | tee "$report" && grep -qE '^ *[0-9]+ passing' "$report"
}

total() {
  awk -v word="$1" '$1 ~ /^[0-9]+$/ && $2 == word { count = $1 } END { print count + 0 }' "$report"
}

conclude() {
  [ -z "$failed" ] || echo "These steps failed:$failed"
  echo "$(total passing) passed, $(total failing) failed"
  [ -z "$failed" ]
}
