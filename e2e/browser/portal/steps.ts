// What a person does on the portal's pages.

import assert from "node:assert/strict";

import jsqr from "jsqr";
import type { Locator, Page } from "playwright-core";

import { inspect as inspectAnyPage } from "../support/browser.ts";
import type { Hub } from "../support/programs.ts";

export const PASSWORD = "correct horse battery";

/** What every page must pass; and on a phone, a finger fits each control and no confirmation opens under it. */
export async function inspect(page: Page, name: string): Promise<void> {
  await page.setViewportSize({ width: 320, height: 740 });
  const faults = await page.evaluate(() => {
    const found = document.documentElement.scrollWidth > innerWidth ? ["it is too wide"] : [];
    for (const details of document.querySelectorAll("details:not([open])")) {
      const pressed = details.querySelector("summary")?.getBoundingClientRect();
      details.setAttribute("open", "");
      const button = details.querySelector("form button")?.getBoundingClientRect();
      if (pressed && button && (button.top < pressed.bottom || button.height < 44)) found.push(details.innerHTML);
      details.removeAttribute("open");
    }
    for (const control of document.querySelectorAll("button, .button, summary, nav a")) {
      const { width, height } = control.getBoundingClientRect();
      if (control.checkVisibility() && Math.min(width, height) < 44) found.push(control.outerHTML);
    }
    return found;
  });
  assert.deepEqual(faults, [], name);
  await inspectAnyPage(page, name);
}

/** Follows the link or presses the button called `name`, and waits for the next page. */
export async function press(page: Page, name: string): Promise<void> {
  const named = { name, exact: true };
  const control = page.getByRole("link", named).or(page.getByRole("button", named)).last();
  await Promise.all([page.waitForEvent("load"), control.click()]);
}

/** Unfolds `summary`, and presses the button behind it. */
export async function confirm(page: Page, summary: string, button: string): Promise<void> {
  await page.getByText(summary, { exact: true }).click();
  await press(page, button);
}

export async function fill(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(label, { exact: true }).fill(value);
  }
}

export async function see(page: Page, text: string | RegExp): Promise<void> {
  await page.getByText(text).filter({ visible: true }).first().waitFor();
}

/** The text beside a copy button. */
export async function shown(page: Page, what: string): Promise<string> {
  return (await page.locator(`.copy[aria-label="${what}"] code`).textContent()) ?? "";
}

export function setupLink(hub: Hub): Promise<string> {
  return hub.program.printed(/http\S+\/portal\/welcome\/\w+(?=\n)/);
}

/** Opens an invitation and creates an account with a password. */
export async function join(page: Page, link: string, name: string): Promise<void> {
  await page.goto(link);
  await fill(page, { Name: name, "New password": PASSWORD });
  await press(page, "Create account");
}

export async function continueWithLichess(page: Page, username: string, answer = "Authorize"): Promise<void> {
  await press(page, "Continue with Lichess");
  await fill(page, { Username: username });
  await press(page, answer);
}

/** What a camera would read from a QR code as it is drawn. */
export async function scan(code: Locator): Promise<string | undefined> {
  const png = [...(await code.screenshot())];
  const { pixels, width, height } = await code.page().evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const { width, height } = image;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas?.drawImage(image, 0, 0);
    return { pixels: canvas?.getImageData(0, 0, width, height).data.join() ?? "", width, height };
  }, png);
  return jsqr.default(new Uint8ClampedArray(pixels.split(",").map(Number)), width, height)?.data;
}
