// @ts-check
// Reloads the page when the server has something other than what it shows.
(() => {
  const version = document.currentScript?.dataset.version;
  /** @type {EventSource | undefined} */
  let changes;

  // A browser allows few connections to one server, so a tab that is out of sight gives up its own.
  const listen = () => {
    changes?.close();
    if (document.hidden) return;
    changes = new EventSource(`/.tourbook/changes/${version}`);
    changes.onmessage = () => {
      changes?.close();
      location.reload();
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
})();
