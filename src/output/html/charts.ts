// Charts as static SVG. Colours are the page's CSS variables, so that one drawing serves light, dark and print.

import * as Plot from '@observablehq/plot';
import { max, min, pairs, range } from 'd3-array';
import { parseHTML } from 'linkedom';
import { DAY_MS } from '../../model/time/bounds.js';
import type { Figure } from './document.js';

type Drawings = Pick<Figure, 'chart' | 'narrowChart'>;

type Format = (value: number) => string;

interface Days {
  from: string;
  to: string;
  format: Format;
}

interface Bar {
  name: string;
  value: number;
  label: string;
}

const [ACCENT, RISE, MUTED, PAPER] = ['var(--accent)', 'var(--rise)', 'var(--muted)', 'var(--paper)'];
const ROW_HEIGHT = 32;

/** In pixels. Shrinking the wide drawing for a phone would make its text too small, so each is drawn twice. */
const WIDTHS = { wide: 720, narrow: 350 };
const PIXELS_PER_DATE = 80;
const NAME_WIDTH = 150;
/** Days with no data are joined across a weekend, and no further. */
const LONGEST_JOIN_MS = 3 * DAY_MS;

function draw(optionsFor: (width: number) => Plot.PlotOptions): Drawings {
  const { document } = parseHTML('<!doctype html><html></html>');
  const svg = (width: number) => Plot.plot({ document, width, ...optionsFor(width) }).outerHTML;
  return { chart: svg(WIDTHS.wide), narrowChart: svg(WIDTHS.narrow) };
}

/** Days are already in the user's zone, so they are drawn as UTC. A day runs from 0 to 1. */
const at = (day: string, part = 0) => new Date(Date.parse(day) + part * DAY_MS);

/** At most `most` days from the first on, evenly spaced, and whole weeks apart if the period is long. */
function spacedDays(from: string, to: string, most: number): Date[] {
  const days = (+at(to, 1) - +at(from)) / DAY_MS;
  const step = days <= 2 * most ? Math.ceil(days / most) : 7 * Math.ceil(days / most / 7);
  return range(0, days, step).map((day) => at(from, day + 0.5));
}

function overDays({ from, to, format }: Days, top: number, marks: Plot.Markish[]): Drawings {
  const ticksFor = (width: number) => spacedDays(from, to, Math.floor(width / PIXELS_PER_DATE));
  return draw((width) => ({
    height: 200,
    marginRight: 24,
    marginLeft: 56,
    marginTop: 24,
    x: { type: 'utc', domain: [at(from), at(to, 1)], ticks: ticksFor(width), tickFormat: '%b %-d' },
    y: { domain: [0, top || 1], nice: true, ticks: 4, grid: true, tickFormat: format, tickSize: 0 },
    r: { range: [0, 5] },
    marks: [Plot.ruleY([0], { stroke: MUTED }), ...marks],
  }));
}

export function dailyBars(bars: { day: string; value: number; muted: boolean }[], days: Days): Drawings {
  return overDays(days, max(bars, ({ value }) => value) ?? 0, [
    Plot.rectY(bars, {
      x1: ({ day }) => at(day, 0.1),
      x2: ({ day }) => at(day, 0.9),
      y: ({ value }) => value,
      fill: ({ muted }) => (muted ? MUTED : ACCENT),
    }),
  ]);
}

/** A dot for each day, and a rule at the start of each day in `shifts`. */
export function dailyLevels(
  points: { day: string; value: number; size: number }[],
  shifts: string[],
  days: Days & { ceiling?: number },
): Drawings {
  const place = { x: ({ day }: { day: string }) => at(day, 0.5), y: ({ value }: { value: number }) => value };
  const joined = pairs(points).filter(([start, end]) => +at(end.day) - +at(start.day) <= LONGEST_JOIN_MS);
  const shiftAt = { x: (day: string) => at(day) };
  return overDays(days, days.ceiling ?? max(points, ({ value }) => value) ?? 0, [
    Plot.link(joined, {
      x1: ([start]) => place.x(start),
      y1: ([start]) => place.y(start),
      x2: ([, end]) => place.x(end),
      y2: ([, end]) => place.y(end),
      stroke: ACCENT,
      strokeOpacity: 0.4,
      strokeWidth: 1.5,
    }),
    Plot.dot(points, { ...place, r: ({ size }) => size, fill: ACCENT }),
    Plot.ruleX(shifts, { ...shiftAt, stroke: RISE, strokeWidth: 2, strokeDasharray: '5 3' }),
    Plot.text(shifts, { ...shiftAt, text: () => 'Shift', fill: RISE, frameAnchor: 'top', dy: -18, fontWeight: 600 }),
  ]);
}

/** Each step starts where the one before it ended. */
export function waterfall(start: Bar, steps: Bar[], end: Bar): Drawings {
  let level = start.value;
  const floating = steps.map((step) => {
    const from = level;
    level += step.value;
    return { ...step, from, to: level, fill: step.value > 0 ? RISE : ACCENT };
  });
  const standing = (bar: Bar) => ({ ...bar, from: 0, to: bar.value, fill: MUTED });
  const bars = [standing(start), ...floating, standing(end)];
  const links = bars.slice(1).map(({ name }, index) => ({ ...bars[index], next: name }));
  return draw(() => ({
    height: bars.length * ROW_HEIGHT + 10,
    marginLeft: NAME_WIDTH,
    marginRight: 90,
    x: { axis: null },
    y: { type: 'band', domain: bars.map(({ name }) => name), label: null, tickSize: 0, padding: 0.3 },
    marks: [
      Plot.link(links, { x: 'to', y1: 'name', y2: 'next', stroke: MUTED, strokeWidth: 1 }),
      Plot.barX(bars, { y: 'name', x1: 'from', x2: 'to', fill: 'fill' }),
      Plot.text(bars, {
        y: 'name',
        x: ({ from, to }) => Math.max(from, to),
        text: 'label',
        textAnchor: 'start',
        dx: 6,
      }),
    ],
  }));
}

/** On a log scale, where half and double are equally far from no change. */
export function intervals(
  rows: { title: string; ratio: number; low: number; high: number }[],
  format: Format,
): Drawings {
  const lowest = Math.min(1, min(rows, ({ low }) => low) ?? 1) / 1.15;
  const highest = Math.max(1, max(rows, ({ high }) => high) ?? 1) * 1.15;
  const ticks = [0.01, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 100].filter((tick) => tick >= lowest && tick <= highest);
  return draw(() => ({
    height: rows.length * (ROW_HEIGHT + 10) + 40,
    marginLeft: NAME_WIDTH,
    x: {
      type: 'log',
      domain: [lowest, highest],
      ticks,
      tickFormat: (tick: number) => `${tick}x`,
      grid: true,
      label: null,
    },
    y: { type: 'band', domain: rows.map(({ title }) => title), label: null, tickSize: 0 },
    marks: [
      Plot.ruleX([1]),
      Plot.ruleY(rows, { y: 'title', x1: 'low', x2: 'high', stroke: ACCENT, strokeWidth: 3 }),
      Plot.dot(rows, { y: 'title', x: 'ratio', r: 6, fill: ACCENT, stroke: PAPER }),
      Plot.text(rows, { y: 'title', x: 'ratio', text: ({ ratio }) => format(ratio), dy: -14 }),
    ],
  }));
}
