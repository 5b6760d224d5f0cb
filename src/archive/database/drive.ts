import { realpathSync, statfsSync } from 'node:fs';
import { attempt } from '../../attempt.js';

/** As `statfs` numbers them. Network drives come in too many kinds to list, and any may be behind FUSE. */
const LOCAL_ON_LINUX = {
  ext4: 0xef53,
  xfs: 0x58465342,
  btrfs: 0x9123683e,
  zfs: 0x2fc12fc1,
  f2fs: 0xf2f52010,
  bcachefs: 0xca451a4e,
  ecryptfs: 0xf15f,
  overlay: 0x794c7630,
  tmpfs: 0x01021994,
};

/** False when in doubt, since what is safe on a network drive is safe anywhere. The file must exist. */
export function isOnLocalDisk(path: string): boolean {
  return attempt(() => isLocal(path)) ?? false;
}

function isLocal(path: string): boolean {
  // The real path of a mapped drive is \\server\share.
  if (process.platform === 'win32') return /^[a-z]:/i.test(realpathSync.native(path));
  const { type } = statfsSync(path);
  if (process.platform === 'linux') return Object.values(LOCAL_ON_LINUX).includes(type);
  // macOS has no fixed numbers, but starts from a local disk.
  return type === statfsSync('/').type;
}
