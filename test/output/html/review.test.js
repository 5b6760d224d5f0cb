// The HTML review, in a real browser.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { dailyWork, sessionOf } from '../../commands/usage.js';
import { tempDir, workspace } from '../../support/cli.js';

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync);

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';

function contrast(...colours) {
  const linear = (part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4);
  const [a, b] = colours.map((colour) => {
    const [red, green, blue] = colour.match(/\d+/g).map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
}

describe.skipIf(!executablePath && !process.env.CI)('the HTML review', () => {
  let browser;
  let review;

  async function open(place, ...args) {
    const file = join(tempDir(), 'review.html');
    place.text('cost', '--format', 'html', '--out', file, ...args);
    const page = await browser.newPage();
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    return { page, requests, html: await page.content() };
  }

  beforeAll(async () => {
    if (!executablePath) throw new Error('Chromium is not on the PATH, and CI must not skip these tests.');
    browser = await chromium.launch({ executablePath });
    const odd = sessionOf([9], {
      start: '2026-10-05T10:00:00Z',
      project: `/home/ann/${MARKUP.replace('/', '')}`,
      branch: MARKUP,
    });
    odd.reply({ model: MARKUP });
    review = await open(workspace(...dailyWork({ days: 60, shiftOn: 40 }), odd));
  });
  afterAll(() => browser?.close());

  test('is one file, with no script', async () => {
    expect(review.requests).toHaveLength(1);
    expect(await review.page.locator('script, link, img, iframe, a, [src], [href]').count()).toBe(0);
  });

  test('keeps names as text, and holds no prompt or command', async () => {
    expect(await review.page.getByRole('cell', { name: MARKUP }).count()).toBeGreaterThanOrEqual(2);
    expect(review.html).not.toMatch(/Tidy the checkout|sed -i/);
  });

  test('shows no home folder', () => expect(review.html).not.toMatch(/\/home|\bann\b/));

  test('puts savings and where it went before the statistics', async () => {
    expect(await review.page.locator('h2').allTextContents()).toEqual([
      'Why it moved',
      'What could be saved',
      'Where it went',
      'What it bought',
      'When it changed',
      'Does working through Bash cost more?',
    ]);
  });

  test('joins neighbouring days with a line, but draws none across a gap', async () => {
    const days = ['01', '02', '03', '20', '21'].map((day) => sessionOf([2], { start: `2026-09-${day}T10:00:00Z` }));
    const { page } = await open(workspace(...days));
    const chart = page.locator('figure', { hasText: 'How many responses' }).locator('.on-wide');
    expect(await chart.locator('circle').count()).toBe(5);
    expect(await chart.locator('[aria-label=link] path').count()).toBe(3);
  });

  test('has a table for every chart, and marks the shift', async () => {
    const figures = await review.page.locator('figure').all();
    expect(figures).toHaveLength(5);
    for (const figure of figures) {
      expect(await figure.locator('svg rect, svg circle').count()).toBeGreaterThan(2);
      expect(await figure.locator('tbody tr').count()).toBeGreaterThan(2);
    }
    expect(await review.page.locator('.on-wide text', { hasText: 'Shift' }).count()).toBe(2);
  });

  test.each([390, 1280])('cuts off no label of a chart at %i pixels', async (width) => {
    await review.page.setViewportSize({ width, height: 700 });
    const outside = await review.page.$$eval('svg text', (labels) =>
      labels.flatMap((label) => {
        const [own, frame] = [label, label.closest('svg')].map((node) => node.getBoundingClientRect());
        return own.left < frame.left || own.right > frame.right || own.top < frame.top ? label.textContent : [];
      }),
    );
    expect(outside).toEqual([]);
  });

  test.each([
    ['screen', 'light', true],
    ['screen', 'dark', false],
    ['print', 'dark', true],
  ])('is readable on %s for a reader who prefers %s', async (media, colorScheme, onWhite) => {
    await review.page.emulateMedia({ media, colorScheme });
    const colours = (selector, property) =>
      review.page.$$eval(selector, (nodes, name) => nodes.map((node) => getComputedStyle(node)[name]), property);
    const [paper] = await colours('body', 'backgroundColor');
    const weakest = (inks) => Math.min(...inks.map((ink) => contrast(ink, paper)));
    expect(paper === 'rgb(255, 255, 255)').toBe(onWhite);
    expect(weakest(await colours('h1, p, th, td, figcaption', 'color'))).toBeGreaterThan(4.5);
    expect(weakest(await colours('svg text', 'fill'))).toBeGreaterThan(4.5);
    expect(weakest(await colours('svg rect, svg circle', 'fill'))).toBeGreaterThan(3);
  });

  test('prints the tables that the screen folds away', async () => {
    await review.page.emulateMedia({ media: 'print' });
    const shown = await review.page.$$eval('details td', (cells) => cells.map((cell) => cell.checkVisibility()));
    expect(new Set(shown)).toEqual(new Set([true]));
  });

  test('fits a phone', async () => {
    await review.page.emulateMedia({ media: 'screen' });
    await review.page.setViewportSize({ width: 360, height: 700 });
    expect(await review.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const scrolling = (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).length;
    expect(await review.page.$$eval('.table, .chart, pre', scrolling)).toBe(0);
  });

  test.each([
    ['one turn', {}, '2026-09', 'September 2026 cost'],
    ['an empty month', {}, '2026-10', 'October 2026 has no turns'],
    ['two empty months', {}, '2026-03', 'March 2026 has no turns'],
    ['nothing priced', { model: 'claude-opus-9' }, '2026-09', 'all on unpriced models'],
  ])('makes sense with %s', async (_, options, month, lead) => {
    const { page, html } = await open(workspace(sessionOf([1], options)), '--month', month);
    expect(await page.locator('.lead').textContent()).toContain(lead);
    expect(html).not.toMatch(/NaN|undefined|Infinity/);
  });
});
