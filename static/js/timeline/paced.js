const REST_PER_WORK = 4;
const LONGEST_REST_MS = 2000;
const NO_FRAME_MS = 200;

/** Resolves after the next frame, or soon anyway: a hidden tab has none. */
export const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, NO_FRAME_MS);
  });

/**
 * Runs a drawing task at the next frame, but rests in proportion to what the last run cost. A
 * browser puts frames before socket messages, so a slow machine that drew every frame of a burst
 * would fall ever further behind it.
 */
export class Paced {
  /** Whether a run has been asked for and has not begun. */
  due = false;
  #task;
  #restUntil = 0;
  #timer = 0;
  #frame = 0;

  /** @param {() => void} task */
  constructor(task) {
    this.#task = task;
  }

  request() {
    if (this.due) return;
    this.due = true;
    const atNextFrame = () => (this.#frame = requestAnimationFrame(() => this.#run()));
    const rest = this.#restUntil - performance.now();
    if (rest > 0) this.#timer = setTimeout(atNextFrame, rest);
    else atNextFrame();
  }

  cancel() {
    this.due = false;
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
  }

  #run() {
    const start = performance.now();
    this.due = false;
    this.#task();
    const end = performance.now();
    this.#restUntil = end + Math.min(LONGEST_REST_MS, (end - start) * REST_PER_WORK);
  }
}
