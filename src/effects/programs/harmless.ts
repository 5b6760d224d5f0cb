// Programs that change the content of no file, whatever their arguments.

import type { Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { harmless } from './tools.js';

export const quickAndHarmless: Programs = {
  // Files and folders
  ...each(
    [
      'dir',
      'eza',
      'exa',
      'lsd',
      'stat',
      'file',
      'du',
      'df',
      'dust',
      'tokei',
      'scc',
      'mdls',
      'mdfind',
      'locate',
      'lsattr',
      'getfacl',
      'mountpoint',
    ],
    harmless,
  ),
  // Owners and empty folders, neither of which git or a checkpoint keeps
  ...each(['chown', 'chgrp', 'chflags', 'xattr', 'rmdir', 'mkfifo', 'sync'], harmless),
  // The shell and the system
  ...each(
    [
      'whereis',
      'where',
      'type',
      'whatis',
      'apropos',
      'man',
      'help',
      'info',
      'tldr',
      'history',
      'jobs',
      'dirs',
      'compgen',
      'times',
      'clear',
      'reset',
    ],
    harmless,
  ),
  ...each(
    [
      'date',
      'cal',
      'uname',
      'hostname',
      'whoami',
      'id',
      'groups',
      'who',
      'w',
      'uptime',
      'arch',
      'nproc',
      'tty',
      'stty',
      'tput',
      'locale',
      'printenv',
      'getconf',
    ],
    harmless,
  ),
  ...each(
    [
      'sw_vers',
      'lsb_release',
      'sysctl',
      'system_profiler',
      'lscpu',
      'lsblk',
      'lsusb',
      'lspci',
      'free',
      'vm_stat',
      'getent',
      'wslpath',
    ],
    harmless,
  ),
  ...each(['expr', 'factor', 'numfmt', 'uuidgen', 'yes', 'pbpaste', 'logger', 'print', 'defaults'], harmless),
  // Windows
  ...each(['ipconfig', 'systeminfo', 'wmic', 'findstr', 'chcp', 'ver'], harmless),
  // Processes
  ...each(
    ['ps', 'pgrep', 'pidof', 'pstree', 'kill', 'pkill', 'killall', 'lsof', 'fuser', 'tasklist', 'taskkill'],
    harmless,
  ),
  // Binaries
  ...each(['nm', 'objdump', 'readelf', 'otool', 'ldd', 'size', 'c++filt', 'zipinfo'], harmless),
};

export const slowAndHarmless: Programs = {
  ...each(
    [
      'sleep',
      'top',
      'pmset',
      'ioreg',
      'security',
      'crontab',
      'sensors',
      'htop',
      'vmstat',
      'iostat',
      'nvidia-smi',
      'journalctl',
      'dmesg',
      'log',
      'inotifywait',
      'fswatch',
    ],
    harmless,
  ),
  ...each(
    [
      'ping',
      'dig',
      'nslookup',
      'host',
      'whois',
      'traceroute',
      'netstat',
      'ss',
      'ifconfig',
      'ip',
      'nc',
      'telnet',
      'grpcurl',
      'pg_isready',
    ],
    harmless,
  ),
  ...each(['open', 'xdg-open', 'say', 'afplay', 'notify-send', 'code', 'ffprobe', 'identify', 'pdfinfo'], harmless),
  // Services and their data live elsewhere
  ...each(
    [
      'systemctl',
      'launchctl',
      'service',
      'redis-cli',
      'mariadb',
      'mongo',
      'colima',
      'ollama',
      'mysql',
      'mongosh',
      'createdb',
      'dropdb',
    ],
    harmless,
  ),
};
