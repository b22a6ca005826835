#!/bin/sh
# Runs the inbox and reminder tests against Debian's Dovecot, started on loopback with TLS from a config of its own.
set -eu
PATH=$PATH:/usr/sbin

if ! command -v dovecot >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends dovecot-imapd openssl
fi

dir=$(mktemp -d)
chmod 755 "$dir"
mkdir -m 1777 "$dir/mail"
port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close() })")
echo "$port" >"$dir/port"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=etrace-dovecot \
  -addext subjectAltName=IP:127.0.0.1 -keyout "$dir/key.pem" -out "$dir/cert.pem" 2>/dev/null

# Dovecot refuses to hold mail as root, and cannot change user without it.
if [ "$(id -u)" = 0 ]; then
  owner=nobody accounts=
else
  owner=$(id -un)
  accounts="default_internal_user = $owner
default_login_user = $owner
default_internal_group = $(id -gn)"
fi

cat >"$dir/dovecot.conf" <<CONF
$accounts
base_dir = $dir/run
state_dir = $dir/state
log_path = $dir/log
listen = 127.0.0.1
protocols = imap
ssl = required
ssl_cert = <$dir/cert.pem
ssl_key = <$dir/key.pem
auth_failure_delay = 0
mail_location = maildir:~/Maildir
namespace inbox {
  inbox = yes
  mailbox Sent {
    auto = create
  }
}
passdb {
  driver = static
  args = password=hunter-correct-horse
}
userdb {
  driver = static
  args = uid=$(id -u "$owner") gid=$(id -g "$owner") home=$dir/mail/%u allow_all_users=yes
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = 0
  }
  inet_listener imaps {
    port = $port
  }
}
CONF

dovecot -F -c "$dir/dovecot.conf" &
server=$!
trap 'kill "$server"; wait "$server" || true; rm -rf "$dir"' EXIT
for _ in $(seq 100); do
  grep -qs 'starting up' "$dir/log" && break
  sleep 0.1
done

ETRACE_TEST_DOVECOT=$dir npx vitest run test/mail/inbox.test.ts test/mail/reminder.test.ts --maxWorkers 1 || {
  tail -n 30 "$dir/log"
  exit 1
}
