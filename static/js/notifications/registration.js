// A page's own notifications stop answering clicks once it is left, and Android has none.
export const registration = navigator.serviceWorker
  .register("/service-worker.js")
  .then(() => navigator.serviceWorker.ready);
