import {Camera} from '../top-down/camera.js';
import {type Clip, type ClipTrack, trailPath} from '../top-down/scene.js';

const ROLES = ['measured', 'ghost'] as const;
const TRAIL_SECONDS = 2;

/** x, y and heading, between frames. */
function poseAt(track: ClipTrack | undefined, frame: number): number[] | undefined {
  const before = Math.floor(frame);
  if (typeof track?.x[before] !== 'number') return undefined;
  const joined = typeof track.x[before + 1] === 'number' && !track.cuts.includes(before + 1);
  return [track.x, track.y, track.heading].map(
    values => values[before]! + (joined ? (frame - before) * (values[before + 1]! - values[before]!) : 0),
  );
}

/** The view from above, and what a user can do to its camera. */
export class ReplayView {
  readonly view: HTMLElement;
  private readonly camera = new Camera();
  private clip?: Clip;
  private time = 0;
  /** `whole` keeps up with the window's size, and `car` with the car. */
  private aim: 'whole' | 'car' | 'free' = 'whole';

  constructor(private readonly root: HTMLElement) {
    this.view = root.querySelector('.view')!;
    new ResizeObserver(() => this.draw()).observe(this.view);
  }

  load(clip?: Clip): void {
    this.root.hidden = !clip;
    this.clip = clip;
    this.aim = 'whole';
    if (!clip) return;
    for (const role of ROLES) {
      const track = clip[role];
      this.part(`.${role} .route`).setAttribute('d', track ? trailPath(track) : '');
      this.part(`.${role} .body`).setAttribute('d', clip.outline);
      this.part(`.key-${role}`).toggleAttribute('hidden', !track);
    }
    this.part('.scene-note').textContent = clip.note;
    this.part('.apart').toggleAttribute('hidden', !clip.measured || !clip.ghost);
  }

  pan(right: number, down: number): void {
    this.aim = 'free';
    this.camera.pan(right, down);
    this.draw();
  }

  /** About a point, given from the middle of the view. A car that is followed stays in the middle. */
  zoom(factor: number, right?: number, down?: number): void {
    if (this.aim === 'whole') this.aim = 'free';
    this.camera.zoom(factor, right, down);
    this.draw();
  }

  zoomOnCar(factor: number): void {
    this.aim = 'car';
    this.zoom(factor);
  }

  fit(): void {
    this.aim = 'whole';
    this.draw();
  }

  /** From the whole view it also moves in, until the body is a tenth of the view's height. */
  follow(): void {
    const closeUp = this.camera.height / (10 * (this.clip?.length ?? 1)) / this.camera.pixelsPerMetre;
    this.zoomOnCar(this.aim === 'whole' ? Math.max(closeUp, 1) : 1);
  }

  toggleFollow(): void {
    if (this.aim === 'car') this.pan(0, 0);
    else this.follow();
  }

  draw(time = this.time): void {
    this.time = time;
    const {clip, camera, view} = this;
    if (!clip || view.clientWidth === 0) return;
    Object.assign(camera, {width: view.clientWidth, height: view.clientHeight});
    const [measured, ghost] = ROLES.map(role => this.drawBody(clip, role));
    const apart = measured && ghost && Math.hypot(measured[0] - ghost[0], measured[1] - ghost[1]);
    this.part('.apart b').textContent = apart === undefined ? '–' : `${apart.toFixed(2)} m`;

    const car = measured ?? ghost;
    if (this.aim === 'whole') camera.fit(clip.bounds);
    if (this.aim === 'car' && car) [camera.x, camera.y] = car;
    const grid = camera.grid();
    this.part('.view svg').setAttribute('viewBox', `0 0 ${camera.width} ${camera.height}`);
    this.part('.ground').setAttribute('transform', camera.transform());
    this.part('.grid').setAttribute('d', grid.path);
    this.part('.grid-size').textContent = `Grid ${grid.metres} m`;
    this.part('[name=follow]').ariaPressed = String(this.aim === 'car');
  }

  /** Returns its pose, where it has one now. */
  private drawBody(clip: Clip, role: (typeof ROLES)[number]): number[] | undefined {
    // A log may begin a moment before its first pose.
    const frame = Math.max((this.time - clip.start) / clip.step, 0);
    const pose = poseAt(clip[role], frame);
    const body = this.part(`.${role} .body`);
    const [first, last] = [frame - TRAIL_SECONDS / clip.step, frame].map(at => Math.max(Math.floor(at), 0));
    this.part(`.${role} .trail`).setAttribute('d', pose ? trailPath(clip[role]!, first, last) : '');
    body.setAttribute('visibility', pose ? 'visible' : 'hidden');
    if (pose) body.setAttribute('transform', `translate(${pose[0]} ${pose[1]}) rotate(${pose[2]})`);
    return pose;
  }

  private part(selector: string): Element {
    return this.root.querySelector(selector)!;
  }
}
