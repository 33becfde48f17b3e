// On every page: installs the offline page, and looks after what practice left on this device.
import "./tabs.js";

const { worker } = document.body.dataset;
const show = (selector) => document.querySelectorAll(selector).forEach((part) => (part.hidden = false));

// Browsers offer service workers only over HTTPS.
if (worker && navigator.serviceWorker) {
  // A new address makes the browser install it at once, with the offline page in the new language.
  const address = `${worker}?language=${document.documentElement.lang}`;
  navigator.serviceWorker.register(address).catch(() => {}); // the next page tries again
  show("[data-if-can-download]");
}



function hasSessions() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("courseiva:practice:"));
  } catch {
    return false; // storage is turned off
  }
}

if (hasSessions()) {
  Promise.all([import("./offline/sync.js"), import("./offline/downloads.js")]).then(
    async ([sync, downloads]) => {
      await sync.keepInSync({ except: document.querySelector("#connection")?.dataset.attempt });
      if (downloads.list().length) show("[data-if-downloads]");
    },
    () => {}, // the connection has just dropped
  );
}
