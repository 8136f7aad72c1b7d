import type {Camera} from './camera.js';
import type {Clip} from './clip.js';
import type {Stage} from './stage.js';

/** The state of a replay, and all that a user can do to it. */
export class Player {
  private readonly root: HTMLElement;
  private readonly camera: Camera;
  private readonly stageOf: (clip: Clip) => Stage;
  private readonly clips: Clip[];
  private clip!: Clip;
  private stage!: Stage;
  private frame = 0;
  private animation: number | undefined;
  private following = false;
  /** The view is still the one that shows everything, so it keeps up with the window's size. */
  private fitted = true;

  constructor(root: HTMLElement, camera: Camera, stageOf: (clip: Clip) => Stage) {
    this.root = root;
    this.camera = camera;
    this.stageOf = stageOf;
    this.clips = JSON.parse(root.querySelector('script')!.textContent!) as Clip[];
    this.choose(Number(this.control('scene').value));
  }

  choose(index: number): void {
    this.clip = this.clips[index];
    this.stage = this.stageOf(this.clip);
    this.control('time').max = String(this.clip.frames - 1);
    this.frame = 0;
    this.fit();
  }

  resize(width: number, height: number): void {
    if (width === 0 || height === 0) return;
    Object.assign(this.camera, {width, height});
    if (this.fitted) this.fit();
    else this.draw();
  }

  togglePlay(): void {
    if (this.animation !== undefined) return this.pause();
    if (this.frame >= this.clip.frames - 1) this.frame = 0;
    let before: number | undefined;
    const advance = (now: number): void => {
      // A hidden tab gets no frames, and must not skip ahead when it returns.
      const seconds = Math.min((now - (before ?? now)) / 1000, 0.25);
      before = now;
      this.animation = requestAnimationFrame(advance);
      this.skip(seconds * Number(this.control('speed').value));
      if (this.frame >= this.clip.frames - 1) this.pause();
    };
    this.animation = requestAnimationFrame(advance);
    this.draw();
  }

  seek(frame: number): void {
    this.frame = Math.min(Math.max(frame, 0), this.clip.frames - 1);
    this.draw();
  }

  skip(seconds: number): void {
    this.seek(this.frame + seconds / this.clip.step);
  }

  pan(right: number, down: number): void {
    this.following = this.fitted = false;
    this.camera.pan(right, down);
    this.draw();
  }

  zoom(factor: number, right?: number, down?: number): void {
    this.fitted = false;
    this.camera.zoom(factor, right, down);
    this.draw();
  }

  fit(): void {
    this.following = false;
    this.fitted = true;
    this.camera.fit(this.clip.bounds);
    this.draw();
  }

  /** From the whole view it also moves in, until the body is a tenth of the view's height. */
  toggleFollow(): void {
    this.following = !this.following;
    const closeUp = this.camera.height / (10 * this.clip.length) / this.camera.pixelsPerMetre;
    this.zoom(this.fitted ? Math.max(closeUp, 1) : 1);
  }

  private pause(): void {
    cancelAnimationFrame(this.animation!);
    this.animation = undefined;
    this.draw();
  }

  private control(name: string): HTMLInputElement {
    return this.root.querySelector(`[name=${name}]`)!;
  }

  private draw(): void {
    const focus = this.following && this.stage.focus(this.frame);
    if (focus) [this.camera.x, this.camera.y] = focus;
    this.stage.draw(this.frame, this.camera);
    const time = `${(this.clip.start + this.frame * this.clip.step).toFixed(2)} s`;
    this.control('time').value = String(Math.round(this.frame));
    this.control('time').ariaValueText = time;
    this.root.querySelector('.clock')!.textContent = time;
    this.control('follow').ariaPressed = String(this.following);
    const action = this.animation === undefined ? 'Play' : 'Pause';
    if (this.control('play').textContent !== action) this.control('play').textContent = action;
  }
}
