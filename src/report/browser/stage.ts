import type {Camera} from '../top-down/camera.js';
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

/** Draws one clip at one moment: the ground and the two bodies. */
export class Stage {
  constructor(
    private readonly root: HTMLElement,
    readonly clip: Clip,
  ) {
    for (const role of ROLES) {
      const track = clip[role];
      this.part(`.${role} .route`).setAttribute('d', track ? trailPath(track) : '');
      this.part(`.${role} .body`).setAttribute('d', clip.outline);
      this.part(`.key-${role}`).toggleAttribute('hidden', !track);
    }
    this.part('.scene-note').textContent = clip.note;
    this.part('.apart').toggleAttribute('hidden', !clip.measured || !clip.ghost);
  }

  /** Where the first body that is present stands. */
  focus(time: number): number[] | undefined {
    return poseAt(this.clip.measured, this.frameAt(time)) ?? poseAt(this.clip.ghost, this.frameAt(time));
  }

  draw(time: number, camera: Camera): void {
    const grid = camera.grid();
    this.part('.view svg').setAttribute('viewBox', `0 0 ${camera.width} ${camera.height}`);
    this.part('.ground').setAttribute('transform', camera.transform());
    this.part('.grid').setAttribute('d', grid.path);
    this.part('.grid-size').textContent = `Grid ${grid.metres} m`;
    const [measured, ghost] = ROLES.map(role => this.drawBody(role, this.frameAt(time)));
    const apart = measured && ghost && Math.hypot(measured[0] - ghost[0], measured[1] - ghost[1]);
    this.part('.apart b').textContent = apart === undefined ? '–' : `${apart.toFixed(2)} m`;
  }

  /** A log may begin a moment before its first pose. */
  private frameAt(time: number): number {
    return Math.max((time - this.clip.start) / this.clip.step, 0);
  }

  private part(selector: string): Element {
    return this.root.querySelector(selector)!;
  }

  private drawBody(role: (typeof ROLES)[number], frame: number): number[] | undefined {
    const track = this.clip[role];
    const pose = poseAt(track, frame);
    const body = this.part(`.${role} .body`);
    const [first, last] = [frame - TRAIL_SECONDS / this.clip.step, frame].map(at => Math.max(Math.floor(at), 0));
    this.part(`.${role} .trail`).setAttribute('d', pose ? trailPath(track!, first, last) : '');
    body.setAttribute('visibility', pose ? 'visible' : 'hidden');
    if (pose) body.setAttribute('transform', `translate(${pose[0]} ${pose[1]}) rotate(${pose[2]})`);
    return pose;
  }
}
