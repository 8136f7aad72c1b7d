import type {Player} from './player.js';

/** The buttons, the slider and the keys. */
export function bindControls(root: HTMLElement, player: Player): void {
  const [zoomStep, panStep] = [1.4, 60];
  const control = (name: string): HTMLInputElement => root.querySelector(`[name=${name}]`)!;
  const keys: Record<string, () => void> = {
    ' ': () => player.togglePlay(),
    '+': () => player.zoom(zoomStep),
    '=': () => player.zoom(zoomStep),
    '-': () => player.zoom(1 / zoomStep),
    '0': () => player.fit(),
    f: () => player.toggleFollow(),
    j: () => player.skip(-1),
    l: () => player.skip(1),
    ',': () => player.skip(-0.05),
    '.': () => player.skip(0.05),
    home: () => player.seek(0),
    end: () => player.seek(Infinity),
    arrowleft: () => player.pan(panStep, 0),
    arrowright: () => player.pan(-panStep, 0),
    arrowup: () => player.pan(0, panStep),
    arrowdown: () => player.pan(0, -panStep),
  };
  for (const button of root.querySelectorAll('button')) button.addEventListener('click', keys[button.dataset.key!]);
  control('scene').addEventListener('change', () => player.choose(Number(control('scene').value)));
  control('time').addEventListener('input', () => player.seek(Number(control('time').value)));
  root.addEventListener('keydown', event => {
    const key = event.key.toLowerCase();
    const target = event.target as Element;
    const belongsToControl =
      target.matches('select') ||
      (target.matches('button') && key === ' ') ||
      (target.matches('input') && key.startsWith('arrow'));
    if (belongsToControl || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key)) return;
    event.preventDefault();
    keys[key]();
  });
}

/** Drag, pinch and wheel. The wheel zooms only a view that has the focus, so that the page can be scrolled past it. */
export function bindPointer(view: HTMLElement, player: Player): void {
  const pointers = new Map<number, PointerEvent>();
  const zoomAt = (factor: number, {clientX, clientY}: MouseEvent): void => {
    const {x, y, width, height} = view.getBoundingClientRect();
    player.zoom(factor, clientX - x - width / 2, clientY - y - height / 2);
  };
  view.addEventListener('pointerdown', event => {
    if (event.button !== 0) return;
    view.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  view.addEventListener('pointermove', event => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find(pointer => pointer !== event);
    if (!other) return player.pan(event.clientX - before.clientX, event.clientY - before.clientY);
    const [was, is] = [before, event].map(at => Math.hypot(at.clientX - other.clientX, at.clientY - other.clientY));
    if (was > 0 && is > 0) zoomAt(is / was, other);
  });
  for (const end of ['pointerup', 'pointercancel'] as const) {
    view.addEventListener(end, event => pointers.delete(event.pointerId));
  }
  const onWheel = (event: WheelEvent): void => {
    if (document.activeElement !== view && !event.ctrlKey) return;
    event.preventDefault();
    zoomAt(Math.exp(-0.002 * event.deltaY), event);
  };
  view.addEventListener('wheel', onWheel, {passive: false});
}
