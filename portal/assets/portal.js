// What the portal adds when scripts run: copy and print buttons, the switch between languages, live
// status, and a guard against double clicks.

const POLL_MS = 2000;
const MAX_POLL_MS = 30000;
const COPIED_MS = 1500;
const YEAR_SECONDS = 365 * 86400;

/**
 * @param {HTMLElement} source
 * @returns {Promise<boolean>} whether its text reached the clipboard
 */
async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // Plain http has no clipboard API. If this fails too, the text is at least selected.
    getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
}

/** @param {HTMLElement} button */
async function onCopy(button) {
  const source = button.parentElement?.querySelector("code");
  if (!source) return;
  const label = (button.dataset["label"] ??= button.textContent);
  button.textContent = button.dataset[(await copy(source)) ? "copied" : "selected"] ?? label;
  setTimeout(() => (button.textContent = label), COPIED_MS);
}

/**
 * Replaces each live region with its namesake in a fresh copy of the page. A link keeps its focus.
 * @param {Document} fresh
 */
function update(fresh) {
  for (const region of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(region.id);
    const selection = getSelection();
    const selected = selection?.isCollapsed === false && selection.containsNode(region, true);
    if (!next || selected || next.innerHTML === region.innerHTML) continue;
    const focused = region.querySelector("a:focus")?.getAttribute("href");
    region.replaceChildren(...next.childNodes);
    [...region.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }
}

/**
 * @param {string} address
 * @param {number} delay in milliseconds; it grows while the hub does not answer
 */
async function poll(address, delay) {
  let next = POLL_MS;
  try {
    if (!document.hidden) {
      const response = await fetch(address, { redirect: "error" });
      if (!response.ok) throw new Error(response.statusText);
      update(new DOMParser().parseFromString(await response.text(), "text/html"));
    }
  } catch {
    next = Math.min(delay * 2, MAX_POLL_MS);
  }
  document.body.classList.toggle("stale", next > POLL_MS);
  setTimeout(() => void poll(address, next), next);
}

document.addEventListener("click", (event) => {
  const { target, detail: clicks } = event;
  if (!(target instanceof HTMLElement)) return;
  // The second click of two lands on whatever the first has put there, even on the next page.
  if (clicks > 1 && target.closest("a, button, summary")) {
    event.preventDefault();
    return;
  }
  if (target.matches("[data-copy]")) void onCopy(target);
  if (target.matches("[data-print]")) print();
});

// The board reads and sets the same cookie.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement && target.matches(".language"))) return;
  document.cookie = `outpost_language=${target.value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  location.reload();
});

// With the page's own address in place, a reload repeats neither a form nor a notice.
const address = new URL(document.body.dataset["address"] ?? location.href, location.href);
address.searchParams.delete("notice");
history.replaceState(null, "", address);

if (document.querySelector("[data-live]")) {
  setTimeout(() => void poll(address.href, POLL_MS), POLL_MS);
}
