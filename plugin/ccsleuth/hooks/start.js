// How the mod starts the hook. A bare `sh` could be one in the project. Where there is no shell, the installer
// replaces this file.
export const hookCommand = (pluginRoot) => ['/bin/sh', `${pluginRoot}/ccsleuth-hook.sh`];
