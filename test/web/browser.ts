import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

/** Chromium with no window of its own, which takes half the time of the whole browser. */
const PROGRAM = 'chromium-headless-shell';

export function launch(): Promise<Browser> {
  const places = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, PROGRAM));
  const executablePath = places.find((path) => existsSync(path));
  if (!executablePath) throw new Error(`There is no ${PROGRAM} on PATH. Install it with: apt-get install ${PROGRAM}`);
  return chromium.launch({ executablePath });
}

/** A new reader's page. The test fails if it logs an error, or asks another host for anything. */
export async function visit(browser: Browser, url: string, options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ locale: 'en-GB', viewport: { width: 1366, height: 850 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('request', (request) => new URL(request.url()).origin === new URL(url).origin || errors.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  await settled(page);
  return { page, errors };
}

/** Waits until nothing has been running, or waiting to be drawn, for some frames on end. */
export async function settled(page: Page): Promise<void> {
  await page.evaluate(`new Promise((resolve) => {
    let calm = 0;
    const look = () => {
      const busy = !document.querySelector('h1') || document.querySelector('[aria-busy=true], .opening, .drawing:empty');
      calm = busy ? 0 : calm + 1;
      calm > 8 ? resolve() : requestAnimationFrame(look);
    };
    look();
  })`);
}

export async function expectAccessible(page: Page): Promise<void> {
  await settled(page);
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    page.url(),
  ).toEqual([]);
}

export const expectText = (locator: Locator, text: string | RegExp): Promise<void> =>
  expect.poll(() => locator.innerText(), { timeout: 30_000 }).toMatch(text);

export async function downloaded(page: Page, trigger: Locator): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return readFileSync(await download.path());
}

/** Chooses a format in one of the download menus. */
export async function download(page: Page, menu: string, format: string): Promise<Buffer> {
  await page.getByLabel(menu).first().click();
  return downloaded(page, page.locator('details[open]').getByRole('button', { name: format }).first());
}

export const link = (scope: Page | Locator, name: string) => scope.getByRole('link', { name, exact: true });
export const button = (scope: Page | Locator, name: string) => scope.getByRole('button', { name, exact: true });
export const firstRow = (page: Page) => page.locator('tbody tr').first();

export async function type(field: Locator, text: string) {
  await field.fill(text);
  await field.press('Enter');
}
