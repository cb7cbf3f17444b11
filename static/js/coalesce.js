/**
 * Wraps an async task so that calls made while it runs cause one more run, `pause` ms later.
 * A burst of events then costs a few requests, and the last one always sees the newest state.
 * @param {() => unknown} task
 */
export function coalesce(task, pause = 0) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
        if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
      }
    } finally {
      running = false;
    }
  };
}
