#!/bin/sh
server=$(dirname "$(readlink -f "$0")")/commands/war-server

start() {
  [ -x "$server" ] || { echo "Start War works only in its own folder. Put it back, and make a link to it instead." >&2; return 1; }
  "$server" --open "$@"
}

if [ -t 0 ]; then
  start "$@" && exit
  printf '\nWar has stopped. The lines above say why. Press Enter to close.'
  read -r _
  exit 1
fi

# A double click gives it no terminal, so a failure is shown as a file.
complaints=$(mktemp --suffix=.txt -t War-has-stopped-XXXX)
if start --log-level warning "$@" 2>"$complaints"; then
  rm "$complaints"
else
  cat "$complaints" >&2
  xdg-open "$complaints"
  exit 1
fi
