// Clusters, clouds, containers and disks.
import { each } from '../shell/tables.js';
import type { LossEntries } from './entry.js';

const COMPOSE_DOWN = 'down -v|--volumes';

export const infrastructure: LossEntries = {
  ...each(['kubectl', 'k', 'oc'], {
    storage: ['delete pvc|pv|pvc/*|pv/*|persistentvolume*'],
    infrastructure: ['delete'],
    production: ['apply', 'set image'],
  }),
  helm: { infrastructure: ['uninstall|delete|del|un'], publish: ['push'], production: ['upgrade|install'] },
  helmfile: { infrastructure: ['destroy|delete'] },
  flux: { infrastructure: ['delete|uninstall'] },
  argocd: { infrastructure: ['app delete'] },
  ...each(['minikube', 'kind', 'eksctl', 'colima', 'limactl', 'multipass'], { infrastructure: ['delete'] }),
  k3d: { infrastructure: ['cluster delete'] },
  kops: { infrastructure: ['delete -y|--yes'] },
  ...each(['kubeadm', 'talosctl'], { infrastructure: ['reset'] }),
  ...each(['terraform', 'tofu', 'terragrunt'], {
    infrastructure: ['destroy', 'apply -destroy|--destroy', 'run-all|run destroy', 'workspace delete'],
    applies: ['apply'],
  }),
  pulumi: { infrastructure: ['destroy|down', 'stack rm'], production: ['up'], unless: ['--preview-only'] },
  ...each(['cdk', 'aws-cdk', 'cdktf'], { infrastructure: ['destroy'], production: ['deploy'] }),
  ...each(['serverless', 'sls', 'sst'], { infrastructure: ['remove'], production: ['deploy'] }),
  sam: { infrastructure: ['delete'], production: ['deploy'] },
  vagrant: { infrastructure: ['destroy'] },
  virsh: { infrastructure: ['undefine'], storage: ['vol-delete'] },
  ...each(['qm', 'pct'], { infrastructure: ['destroy'] }),
  ...each(['lxc', 'incus'], { infrastructure: ['delete'] }),
  wsl: { infrastructure: ['$ --unregister'] },

  // A container or an image can be made again. What a volume held cannot.
  ...each(['docker', 'podman', 'nerdctl'], {
    storage: ['volume rm|remove|prune', 'system prune --volumes', 'system reset', `compose ${COMPOSE_DOWN}`],
    infrastructure: ['stack|service rm'],
    publish: ['push', 'image|manifest|compose push', 'build --push', 'buildx build|bake --push'],
  }),
  ...each(['docker-compose', 'podman-compose', 'sail'], { storage: [COMPOSE_DOWN] }),

  aws: {
    database: ['rds|dynamodb|docdb|neptune delete-db-*|delete-table', 'redshift|elasticache delete-*cluster'],
    storage: [
      's3 rm|rb',
      's3 sync * s3://* --delete',
      's3api delete-bucket|delete-object|delete-objects',
      '* delete-volume|delete-snapshot|delete-file-system|batch-delete-image',
    ],
    infrastructure: ['* delete-*|terminate-*|schedule-key-deletion|purge-queue !--receipt-handle'],
    production: ['lambda update-function-code', 'cloudformation deploy', 'ecs update-service'],
    unless: ['--dryrun', '--generate-cli-skeleton'],
  },
  gcloud: {
    database: ['sql|spanner|firestore|bigtable instances|databases delete'],
    storage: ['storage rm', 'storage buckets delete', 'compute disks|snapshots delete'],
    infrastructure: ['** delete|destroy'],
    publish: ['app|run|functions deploy'],
  },
  gsutil: { storage: ['rm|rb', 'rsync * gs://* -d !-n'] },
  az: {
    database: ['sql|postgres|mysql|cosmosdb ** delete'],
    storage: ['storage|disk ** delete|delete-batch|remove'],
    infrastructure: ['** delete|purge'],
    production: ['webapp|containerapp deploy|up'],
    unless: ['--dryrun'],
  },
  runpodctl: { infrastructure: ['remove pod|pods', 'pod delete'] },
  vastai: { infrastructure: ['destroy'] },
  azd: { infrastructure: ['down'] },
  ...each(['doctl', 'hcloud', 'linode-cli', 'scw', 'openstack'], { infrastructure: ['** delete'] }),
  rclone: { storage: ['delete|deletefile|purge', 'sync * *:*'], unless: ['-n'] },
  s3cmd: { storage: ['del|rm|rb'] },
  mc: { storage: ['rm|rb'] },
  restic: { storage: ['forget'] },
  borg: { storage: ['delete|prune'] },
  vault: { storage: ['kv destroy', 'kv metadata delete', 'secrets disable'] },

  ...each(['mkfs', 'mkfs.ext4', 'mkfs.xfs', 'mkfs.btrfs', 'mkfs.vfat', 'mkfs.fat', 'mkfs.exfat', 'blkdiscard'], {
    storage: ['** /dev/*'],
  }),
  parted: { storage: ['/dev/* mklabel|mktable|rm'] },
  sgdisk: { storage: ['** /dev/* -Z|--zap-all|-o|--clear'] },
  wipefs: { storage: ['** /dev/* -a|--all !-n'] },
  dd: { storage: ['** of=/dev/sd*|of=/dev/nvme*|of=/dev/vd*|of=/dev/disk*|of=/dev/rdisk*|of=/dev/mmcblk*'] },
  diskutil: { storage: ['erase*|zeroDisk|partitionDisk', 'apfs deleteVolume|deleteContainer'] },
  ...each(['zfs', 'zpool'], { storage: ['destroy !-n'] }),
  ...each(['lvremove', 'vgremove'], { storage: [''] }),
  ...each(['curl', 'http', 'xh'], { speaks: 'http' }),
};
