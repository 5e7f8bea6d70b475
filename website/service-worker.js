// Keeps the site's files for use offline, and takes what other apps share to it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Each file with the hash of its content, which the build fills in. @type {Record<string, string>} */
const FILES = JSON.parse("{{files}}");

const SCOPE = worker.registration.scope;
const CACHE = `tilewise files ${SCOPE}`;

/** A file is kept under its hash. So a new version fetches only what changed, and never mixes with the old. @param {string} path */
const keyOf = (path) => new URL(`${path}?${encodeURIComponent(FILES[path])}`, SCOPE).href;

/** @param {string} path */
async function fetchAndKeep(path) {
  // Some hosts redirect index.html to its folder, and a redirected reply can't open a page.
  const address = path === "index.html" ? SCOPE : path;
  const response = await fetch(address, { cache: "no-cache", integrity: FILES[path] });
  if (!response.ok) throw new Error(`${path} is missing.`);
  await (await caches.open(CACHE)).put(keyOf(path), response.clone());
  return response;
}

/** @param {string} path */
const kept = async (path) => (await (await caches.open(CACHE)).match(keyOf(path))) ?? fetchAndKeep(path);

const install = () => Promise.all(Object.keys(FILES).map(kept));

async function activate() {
  const [cache, wanted] = [await caches.open(CACHE), Object.keys(FILES).map(keyOf)];
  const unwanted = (await cache.keys()).filter(({ url }) => !wanted.includes(url));
  const { installing, waiting } = worker.registration; // a yet newer version may be filling the cache
  if (!installing && !waiting) await Promise.all(unwanted.map((request) => cache.delete(request)));
  await worker.clients.claim();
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

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(SCOPE)) return;
  const path = request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  if (request.method === "POST" && path === "share") event.respondWith(takeShare(request));
  else if (Object.hasOwn(FILES, path)) event.respondWith(kept(path).catch(() => fetch(request)));
});
