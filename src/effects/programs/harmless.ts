// Programs that change the content of no file, whatever their arguments.
import type { Programs } from '../call.js';
import { harmless } from './tools.js';

export const quickLooks: Programs = {
  // Files and folders
  'dir eza exa lsd stat file du df dust tokei scc mdls mdfind locate lsattr getfacl mountpoint': harmless,
  // Modes, owners and empty folders, none of which is content
  'chmod chown chgrp chflags xattr rmdir mkfifo sync': harmless,
  // The shell and the system
  'whereis where type whatis apropos man help info tldr history jobs dirs compgen times clear reset': harmless,
  'date cal uname hostname whoami id groups who w uptime arch nproc tty stty tput locale printenv getconf': harmless,
  'sw_vers lsb_release sysctl system_profiler lscpu lsblk lsusb lspci free vm_stat getent cygpath wslpath': harmless,
  'expr factor numfmt uuidgen yes pbpaste logger print defaults': harmless,
  // Processes
  'ps pgrep pidof pstree kill pkill killall lsof fuser tasklist taskkill': harmless,
  // Binaries
  'nm objdump readelf otool ldd size c++filt zipinfo': harmless,
};

export const slowLooks: Programs = {
  'sleep wait top htop vmstat iostat nvidia-smi journalctl dmesg log inotifywait fswatch': harmless,
  'ping dig nslookup host whois traceroute netstat ss ifconfig ip nc telnet grpcurl pg_isready': harmless,
  'open xdg-open say afplay notify-send code ffprobe identify pdfinfo': harmless,
  // Services and their data live elsewhere
  'systemctl launchctl service redis-cli mysql mongosh createdb dropdb': harmless,
};
