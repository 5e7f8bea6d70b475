// Keeps the site's files for use offline, and takes what other apps share to it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Each file with the hash of its content, which the build fills in. @type {Record<string, string>} */
const FILES = JSON.parse("{{files}}");

const SCOPE = worker.registration.scope;
const CACHE = `tilewise files ${SCOPE}`;

/** The past answers grow daily, so they are no part of a version. */
const HISTORY = "history.json";
const PATIENCE = 1500;

/** A file is kept under its hash. So a new version fetches only what changed, and never mixes with the old. @param {string} path */
const keyOf = (path) =>
  new URL(path in FILES ? `${path}?${encodeURIComponent(FILES[path])}` : path, SCOPE).href;

async function install() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ path) => {
    if (await cache.match(keyOf(path))) return;
    // Some hosts redirect index.html to its folder, and a redirected reply can't open a page.
    const response = await fetch(path === "index.html" ? SCOPE : path, {
      cache: "no-cache",
      integrity: FILES[path],
    });
    if (!response.ok) throw new Error(`${path} is missing.`);
    await cache.put(keyOf(path), response);
  };
  await Promise.all([...Object.keys(FILES), HISTORY].map(keep));
}

async function activate() {
  const [cache, wanted] = [await caches.open(CACHE), [...Object.keys(FILES), HISTORY].map(keyOf)];
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
  await worker.clients.claim();
}

async function history() {
  const cache = await caches.open(CACHE);
  try {
    const response = await fetch(HISTORY, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
    if (response.ok) await cache.put(keyOf(HISTORY), response);
  } catch {
    // offline, so the kept ones serve
  }
  return (await cache.match(keyOf(HISTORY))) ?? Response.json([]);
}

/** @param {Request} request */
async function takeShare(request) {
  const [given, held] = [await request.formData(), new FormData()];
  const files = given.getAll("files").filter((file) => file instanceof File && file.size);
  const text = given.get("text");
  for (const file of files.length || !text ? files : [new File([text], "Shared text")])
    held.append("files", file);
  await (await caches.open(`tilewise shared ${SCOPE}`)).put("shared", new Response(held));
  return Response.redirect(SCOPE, 303);
}

/** @param {Request} request @param {string} path */
async function kept(request, path) {
  return (await (await caches.open(CACHE)).match(keyOf(path))) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(SCOPE)) return;
  const path = request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  if (request.method === "POST" && path === "share") event.respondWith(takeShare(request));
  else if (path === HISTORY) event.respondWith(history());
  else if (Object.hasOwn(FILES, path)) event.respondWith(kept(request, path));
});
