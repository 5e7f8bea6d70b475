// The page's side of the service worker: installing it, taking a new version, and shared files.

import { redraw } from "../state/screen.js";

/** Both are missing on plain HTTP. The site then works only online. */
const { serviceWorker } = navigator;
const hasCaches = "caches" in globalThis;

/** @type {ServiceWorker | undefined} */
let newer;

// When one tab takes a new version, all must: an old one would fetch the new one's parts.
let isControlled = Boolean(serviceWorker?.controller);
serviceWorker?.addEventListener("controllerchange", () => {
  if (isControlled) location.reload();
  isControlled = true;
});

/** Call this once the engine has loaded, so that its files come from the browser's cache. */
export async function install() {
  const registration = await serviceWorker?.register("service-worker.js").catch(() => undefined);
  if (!registration) return;
  navigator.storage?.persist?.(); // or the browser may drop the games when it is short of room
  const look = () => {
    newer = (serviceWorker.controller && registration.waiting) || undefined;
    redraw();
  };
  const watch = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", watch);
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || registration.update().catch(() => {}),
  );
  watch();
  look();
}

/** A new version also takes over by itself, once every tab has been closed. @returns {EngineStatus | undefined} */
export function update() {
  const take = () => (newer?.state === "installed" ? newer.postMessage("take over") : location.reload());
  return newer && { text: "A new version is ready.", floats: true, remedy: ["Use it", take] };
}

/**
 * What another app has shared to the site. The service worker holds it until the engine can take it.
 * @param {() => Promise<unknown>} engineIsReady
 */
export async function heldFiles(engineIsReady) {
  const name = `tilewise shared ${new URL(".", location.href)}`;
  if (!hasCaches || !(await caches.has(name).catch(() => false))) return [];
  const held = await (await caches.open(name)).match("shared");
  const files = (await held?.formData())?.getAll("files") ?? [];
  await engineIsReady();
  await caches.delete(name);
  return files.filter((file) => file instanceof File);
}
