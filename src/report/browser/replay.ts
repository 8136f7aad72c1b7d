import {Camera} from '../top-down/camera.js';
import type {Clip} from '../top-down/scene.js';
import {Stage} from './stage.js';

/** The view from above, and what a user can do to its camera. */
export class ReplayView {
  readonly view: HTMLElement;
  private readonly camera = new Camera();
  private stage?: Stage;
  private time = 0;
  /** `whole` keeps up with the window's size, and `car` with the car. */
  private aim: 'whole' | 'car' | 'free' = 'whole';

  constructor(private readonly root: HTMLElement) {
    this.view = root.querySelector('.view')!;
    new ResizeObserver(() => this.draw()).observe(this.view);
  }

  load(clip?: Clip): void {
    this.root.hidden = !clip;
    this.stage = clip && new Stage(this.root, clip);
    this.aim = 'whole';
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
    const closeUp = this.camera.height / (10 * (this.stage?.clip.length ?? 1)) / this.camera.pixelsPerMetre;
    this.zoomOnCar(this.aim === 'whole' ? Math.max(closeUp, 1) : 1);
  }

  toggleFollow(): void {
    if (this.aim === 'car') this.pan(0, 0);
    else this.follow();
  }

  draw(time = this.time): void {
    this.time = time;
    const {stage, camera, view} = this;
    if (!stage || view.clientWidth === 0) return;
    Object.assign(camera, {width: view.clientWidth, height: view.clientHeight});
    if (this.aim === 'whole') camera.fit(stage.clip.bounds);
    const focus = this.aim === 'car' && stage.focus(time);
    if (focus) [camera.x, camera.y] = focus;
    stage.draw(time, camera);
    this.root.querySelector('[name=follow]')!.ariaPressed = String(this.aim === 'car');
  }
}
