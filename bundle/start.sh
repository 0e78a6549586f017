#!/bin/sh
server=$(dirname "$(readlink -f "$0")")/commands/war-server

if [ -t 0 ]; then
  "$server" --open "$@" && exit
  printf '\nWar has stopped. The lines above say why. Press Enter to close.'
  read -r _
  exit 1
fi

# A double click gives it no terminal, so a failure is shown as a file.
complaints=$(mktemp --suffix=.txt -t War-has-stopped-XXXX)
if "$server" --open --log-level warning "$@" 2>"$complaints"; then
  rm "$complaints"
else
  cat "$complaints" >&2
  xdg-open "$complaints"
  exit 1
fi
