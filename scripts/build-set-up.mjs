// What the build needs on a fresh clone, be it a person's or the one that npm makes to install from a git URL.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const ON_WINDOWS = process.platform === 'win32';

export function installTools(root) {
  // A global install from a git URL hands its own settings down, and they would send the tools to the global folder.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !/^npm_config_(global|location|prefix|omit)$/i.test(key)),
  );
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts'], {
    cwd: root,
    env,
    stdio: ['ignore', 2, 2],
    shell: ON_WINDOWS,
  });
}

/**
 * For the same reason, npm's preparation of its clone puts a link to that clone where the package is about to be
 * unpacked, and then deletes the clone. This gives npm its empty folder back. The link would also displace dependencies
 * that were unpacked meanwhile, but a package that has `bundleDependencies` is unpacked before any of them.
 */
export function undoLinkToClone(root) {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !path.basename(root).startsWith('git-clone')) return;
  const place = path.join(prefix, ON_WINDOWS ? '' : 'lib', 'node_modules', 'slipx-id');
  if (!fs.existsSync(place) || !fs.lstatSync(place).isSymbolicLink()) return;
  if (fs.realpathSync(place) !== fs.realpathSync(root)) return;
  fs.unlinkSync(place);
  fs.mkdirSync(place);
}
