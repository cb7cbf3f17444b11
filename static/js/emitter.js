/** @template Events Maps each event's name to what its listeners are given. */
export class Emitter {
  #target = new EventTarget();

  /**
   * Listens until `signal` aborts. A listener that throws does not stop the others.
   * @template {keyof Events & string} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => unknown} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    /** @param {Event} event */
    const relay = (event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#target.addEventListener(type, relay, { signal });
  }

  /**
   * @template {keyof Events & string} Type
   * @param {Type} type
   * @param {Events[Type]} [detail]
   */
  emit(type, detail) {
    this.#target.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
