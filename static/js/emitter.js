export class Emitter {
  #target = new EventTarget();

  /** Returns a function that stops listening. A listener that throws does not stop the others. */
  on(type, listener) {
    const relay = (event) => listener(event.detail);
    this.#target.addEventListener(type, relay);
    return () => this.#target.removeEventListener(type, relay);
  }

  emit(type, detail) {
    this.#target.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
