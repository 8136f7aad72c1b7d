import type {Camera} from './camera.js';
import type {bindControls, bindPointer} from './controls.js';
import type {Player} from './player.js';
import type {Stage} from './stage.js';
import type {trailPath} from './trail.js';

export interface Parts {
  Camera: typeof Camera;
  Player: typeof Player;
  Stage: typeof Stage;
  bindControls: typeof bindControls;
  bindPointer: typeof bindPointer;
  trailPath: typeof trailPath;
}

/**
 * Starts every replay of a page. Each export of this folder reaches the page as its own source text, so it may use
 * nothing but its arguments and the browser: no value imports, and no constants of its module.
 */
export function mountReplays(parts: Parts): void {
  for (const root of document.querySelectorAll<HTMLElement>('.replay')) {
    const view = root.querySelector<HTMLElement>('.view')!;
    root.hidden = false;
    const player = new parts.Player(root, new parts.Camera(), clip => new parts.Stage(root, parts.trailPath, clip));
    parts.bindControls(root, player);
    parts.bindPointer(view, player);
    const resize = (): void => player.resize(view.clientWidth, view.clientHeight);
    resize();
    new ResizeObserver(resize).observe(view);
  }
}
