#!/bin/bash
# Runs a command as the made-up user "dev", in a throwaway root that has no network but loopback.
# sandbox.js starts it in new namespaces, and names what is to be seen inside:
#   $CLIENT at /opt/client, $PRODUCT at /opt/product, $MODULES as its node_modules, and $RESULT at /result.
# Only /result can be written to. The machine's home folders, /etc and environment are out of sight.
set -euo pipefail
[ $$ = 1 ] || { echo 'This needs namespaces of its own. Use `npm run bench:accuracy`.' >&2; exit 2; }
uid=1500

show() { mount --bind "$1" "$2" && mount -o remount,bind,ro "$2"; }

ip link set lo up
hostname devbox
chown $uid:$uid "$RESULT"
mkdir -p "$RESULT/.root"
mount -t tmpfs -o mode=755 tmpfs "$RESULT/.root"
cd "$RESULT/.root"
mkdir -p usr etc/alternatives dev/{pts,shm} proc tmp home/dev opt/{client,product,bin} result

# The machine's programs.
show /usr usr
mount -t tmpfs tmpfs usr/local
for folder in bin sbin lib lib64; do
  if [ -L /$folder ]; then
    cp -P /$folder .
  elif [ -d /$folder ]; then
    mkdir $folder
    show /$folder $folder
  fi
done
show /etc/alternatives etc/alternatives

# Node, Claude Code and ccsleuth.
touch opt/bin/node
show "$NODE" opt/bin/node
show "$CLIENT" opt/client
show "$PRODUCT" opt/product
show "$MODULES" opt/product/node_modules
for native in opt/client/node_modules/@anthropic-ai/claude-code-linux-{x64,arm64}/claude; do
  if [ -e $native ]; then ln -s /$native opt/bin/claude; fi
done
printf '#!/bin/sh\nexec node /opt/product/dist/main.js "$@"\n' >opt/bin/ccsleuth
chmod +x opt/bin/ccsleuth
mount --bind "$RESULT" result

# Devices.
mount -t proc proc proc
mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
for device in null zero full random urandom tty; do
  touch dev/$device
  mount --bind /dev/$device dev/$device
done
ln -s pts/ptmx dev/ptmx
ln -s /proc/self/fd dev/fd
ln -s fd/0 dev/stdin
ln -s fd/1 dev/stdout
ln -s fd/2 dev/stderr

# The user.
printf 'root:x:0:0::/:/bin/bash\ndev:x:%s:%s::/home/dev:/bin/bash\n' $uid $uid >etc/passwd
printf 'root:x:0:\ndev:x:%s:\n' $uid >etc/group
echo '127.0.0.1 localhost devbox' >etc/hosts
chmod 1777 tmp dev/shm
chown $uid:$uid home/dev

# This shell stays as process 1, so that whatever the command started ends when it does.
chroot --userspec=$uid:$uid --groups=$uid . \
  env -i HOME=/home/dev USER=dev SHELL=/bin/bash LANG=C.UTF-8 PATH=/opt/bin:/usr/bin:/bin "$@" </dev/null
exit $?
