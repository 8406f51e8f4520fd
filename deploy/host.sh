#!/usr/bin/env bash
# The `fanion` command on a server that install.sh set up. It runs Fanion as the service's user, on its data.
set -euo pipefail

CURRENT=/opt/fanion/current
SETTINGS=/etc/fanion/settings
USAGE="fanion update [DOMAIN] [--from URL]   Install the latest version, or change the domain
fanion backup FILE                    Save everything to one file
fanion restore FILE                   Go back to a backup
fanion password NAME                  Show a link at which that account chooses a new password
fanion welcome                        Show the link that makes the first account
fanion mail                           Set up e-mail, or turn it off
fanion status | logs | restart        See how Fanion is doing, or start it afresh
fanion export ID FILE | import FILE   Take one campaign out, or bring one in"

fail() { echo "fanion: $*" >&2; exit 1; }
as_fanion() { (cd / && runuser -u fanion -- "$@"); }

run() {
  FANION_PUBLIC_URL=$(sed -n 's/^FANION_PUBLIC_URL=//p' $SETTINGS) FANION_DATA=/var/lib/fanion TMPDIR=/var/tmp \
    as_fanion $CURRENT/bin/fanion "$@"
}

# The service's user cannot reach the administrator's folders, so files pass through one of its own.
make_tray() {
  tray=$(as_fanion mktemp -d -p /var/tmp)
  trap 'as_fanion rm -rf "$tray"' EXIT
}

write_out() {
  local file=${*: -1}
  [ ! -d "$file" ] || fail "$file is a folder. Name a file in it."
  [ -d "$(dirname -- "$file")" ] || fail "There is no folder $(dirname -- "$file")."
  make_tray
  run "${@:1:$#-1}" "$tray/file.zip" >/dev/null
  as_fanion cat "$tray/file.zip" >"$file.unfinished"
  chown "${SUDO_UID:-0}" -- "$file.unfinished"
  mv -- "$file.unfinished" "$file"
  echo "Saved in $(realpath -- "$file")."
}

read_in() {
  [ -f "$2" ] || fail "There is no file $2."
  make_tray
  as_fanion tee "$tray/file.zip" <"$2" >/dev/null
  run "$1" "$tray/file.zip"
}

escaped() { printf %s "$1" | /usr/bin/python3 -c 'import sys, urllib.parse as u; print(u.quote(sys.stdin.read(), ""))'; }

set_up_mail() {
  local server port user password sender scheme=smtp+tls lines=()
  read -rp "Mail (SMTP) server, or nothing to turn e-mail off: " server
  if [ -n "$server" ]; then
    [[ $server =~ ^[A-Za-z0-9.-]+$ ]] || fail "\"$server\" is not a server's name, like smtp.example.org."
    read -rp "Port [587]: " port
    [[ ${port:=587} =~ ^[1-9][0-9]{0,4}$ && $port -le 65535 ]] || fail "\"$port\" is not a port, like 587 or 465."
    [ "$port" != 465 ] || scheme=smtps
    read -rp "User name: " user
    IFS= read -rsp "Password (it does not show): " password && echo
    read -rp "Address that mail comes from: " sender
    [[ $sender =~ ^[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+$ ]] || fail "\"$sender\" is not an e-mail address."
    lines=("FANION_SMTP=$scheme://$(escaped "$user"):$(escaped "$password")@$server:$port" "FANION_MAIL_FROM=$sender")
  fi
  sed -i '/^FANION_SMTP=/d; /^FANION_MAIL_FROM=/d' $SETTINGS
  [ -z "$server" ] || printf '%s\n' "${lines[@]}" >>$SETTINGS
  systemctl restart fanion
  echo "Saved."
}

case ${1:-help} in help | -h | --help) echo "$USAGE"; exit ;; esac
[ "$(id -u)" = 0 ] || fail "This needs the administrator's rights. Type sudo -i, then try again."
PATH=$PATH:/usr/sbin:/sbin
umask 077
case $1/$# in
  update/*) exec bash "$(realpath $CURRENT)/deploy/install.sh" "${@:2}" ;;
  password/*) run "$@" ;;
  backup/2 | export/3) [[ ${*: -1} != -* ]] || fail "$USAGE"; write_out "$@" ;;
  restore/2 | import/2) read_in "$@" ;;
  welcome/1) run welcome ;;
  mail/1) set_up_mail ;;
  status/1) systemctl status --no-pager --lines 0 fanion caddy ;;
  logs/1) journalctl --no-pager --lines 100 --unit fanion --unit caddy ;;
  restart/1) systemctl restart fanion caddy ;;
  *) fail "On this server, the commands are:"$'\n'"$USAGE" ;;
esac
