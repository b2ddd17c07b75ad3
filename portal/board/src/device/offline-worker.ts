// The service worker. The hub is always asked first, and the copies answer only when it does not.

import { SHARED } from "./shared";

/** TypeScript's types for workers cannot be loaded beside those for pages. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

/** What every view needs. bundle.js defines it. */
declare const APP_FILES: string[];

/** `/board/VERSION/`, which also names this release's cache. */
const FOLDER = new URL(".", location.href).pathname;
const APP = APP_FILES.map((name) => FOLDER + name);
const LISTS = ["/api/puzzles/starter", "/api/openings"];
/** A hub that is slower than this is not waited for, if there is a copy. */
const PATIENCE_MS = 4000;

async function install(): Promise<void> {
  await (await caches.open(FOLDER)).addAll(["/", ...APP, ...LISTS]);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith("/board/") && name !== FOLDER);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(event: WorkerEvent, path: string): Promise<Response> {
  const cache = await caches.open(FOLDER).catch(() => undefined);
  const copy = await cache?.match(path, { ignoreVary: true });
  if (copy && path.startsWith(FOLDER)) return copy;

  const fresh = fetch(event.request).then((response) => {
    // The page's copy must stay the one that names this release's files.
    if (cache && response.ok && path !== "/") event.waitUntil(cache.put(path, response.clone()).catch(() => undefined));
    return response;
  });
  if (!copy) return fresh;
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), tooLate]);
  // A proxy answers for a hub that is down.
  return response && response.status < 500 ? response : copy;
}

/** Keeps what another app has shared, for the page to take. */
async function takeShared(request: Request): Promise<Response> {
  const form = await request.formData();
  await (await caches.open(SHARED)).put(`/${SHARED}`, new Response(form.get("file") ?? form.get("text")));
  return Response.redirect(`/?${SHARED}`, 303);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname: path } = new URL(event.request.url);
  if (origin !== location.origin) return;
  const isKept = ["/", ...LISTS].includes(path) || path.startsWith(FOLDER) || path.startsWith("/api/puzzles/daily/");
  if (isKept && event.request.method === "GET") event.respondWith(answer(event, path));
  if (path === `/${SHARED}` && event.request.method === "POST") event.respondWith(takeShared(event.request));
});
