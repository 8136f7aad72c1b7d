import type {Player} from './player.js';
import type {ReplayView} from './replay.js';

const ZOOM_STEP = 1.4;
/** Pixels. */
const PAN_STEP = 60;

/** The buttons, the slider and the keys. */
export function bindControls(root: HTMLElement, player: Player, replay?: ReplayView): void {
  const keys: Record<string, () => void> = {
    ' ': () => player.togglePlay(),
    j: () => player.skip(-1),
    l: () => player.skip(1),
    ',': () => player.skip(-0.05),
    '.': () => player.skip(0.05),
    home: () => player.seek(-Infinity),
    end: () => player.seek(Infinity),
    i: () => player.zoomTime(2),
    o: () => player.zoomTime(1 / 2),
    a: () => player.showSpan(),
    '+': () => replay?.zoomOnCar(ZOOM_STEP),
    '=': () => replay?.zoomOnCar(ZOOM_STEP),
    '-': () => replay?.zoomOnCar(1 / ZOOM_STEP),
    '0': () => replay?.fit(),
    f: () => replay?.toggleFollow(),
  };
  const arrows: Record<string, () => void> = {
    arrowleft: () => replay?.pan(PAN_STEP, 0),
    arrowright: () => replay?.pan(-PAN_STEP, 0),
    arrowup: () => replay?.pan(0, PAN_STEP),
    arrowdown: () => replay?.pan(0, -PAN_STEP),
  };
  const [chooser, slider] = [player.control('run'), player.control('time')];
  chooser.addEventListener('change', () => player.choose(Number(chooser.value)));
  slider.addEventListener('input', () => player.seek(slider.valueAsNumber));
  document.addEventListener('click', ({target}) => {
    const {key, run, moment} = (target as Element).closest<HTMLElement>('button, a')?.dataset ?? {};
    if (key) keys[key]();
    if (run) player.choose(Number(run));
    if (moment) player.showMoment(Number(moment));
  });

  const fillsTheScreen = (): boolean => {
    const {top, bottom} = root.getBoundingClientRect();
    return top < 0.75 * innerHeight && bottom > 0.25 * innerHeight;
  };
  // Space plays even where a button has the focus, so its own click on the key's release is stopped too.
  for (const type of ['keydown', 'keyup'] as const) {
    document.addEventListener(type, event => {
      const [key, target] = [event.key.toLowerCase(), event.target as Element];
      const isOurs = root.contains(target)
        ? key === ' ' || target !== chooser
        : key === ' ' && fillsTheScreen() && !target.matches('summary');
      const action = keys[key] ?? (target.matches('.view') ? arrows[key] : undefined);
      if (!isOurs || !action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (type === 'keydown') action();
    });
  }
}

/** Drag, pinch and wheel. The wheel zooms only a view that has the focus, so that the page can be scrolled past it. */
export function bindPointer(view: HTMLElement, replay: ReplayView): void {
  const pointers = new Map<number, PointerEvent>();
  const zoomAt = (factor: number, {clientX, clientY}: MouseEvent): void => {
    const {x, y, width, height} = view.getBoundingClientRect();
    replay.zoom(factor, clientX - x - width / 2, clientY - y - height / 2);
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
    if (!other) return replay.pan(event.clientX - before.clientX, event.clientY - before.clientY);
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
