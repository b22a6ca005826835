import { MOOD_COLOURS } from './shades.ts'

export const STYLE = `
:root { color-scheme: light dark; --page: #f6f5f1; --card: #fff; --ink: #22252a; --quiet: #5d636d; --line: #e3e1da;
  --empty: #efede7; --accent: #1d7480; --g: #6a4aa5; --xp: #b9780a }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #14161b; --card: #1d2027; --ink: #e9e8e4; --quiet: #a0a6b1; --line: #333842; --empty: #282c35;
    --accent: #62c6cc; --g: #b09aea; --xp: #e3ae4b }
}
${MOOD_COLOURS.map((colour, at) => `.l${at + 1} { --shade: ${colour} }`).join(' ')}
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { margin: 0 auto; max-width: 60rem; padding: 2.5rem 1.25rem; background: var(--page); color: var(--ink);
  font: 1rem/1.45 system-ui, 'Segoe UI', 'PingFang SC', 'Noto Sans CJK SC', sans-serif; font-variant-numeric: tabular-nums }
h1 { margin: 0; font: 600 clamp(1.8rem, 6vw, 2.8rem)/1.15 'Iowan Old Style', Charter, Georgia, serif }
h2, summary { margin: 0; font-size: 1.1rem; font-weight: 600 }
p { margin: .25rem 0 0; color: var(--quiet); font-size: .875rem }
header p:first-child { color: var(--accent); font-weight: 600; letter-spacing: .1em; text-transform: uppercase }
section, details, .tiles div { padding: 1.25rem; border: 1px solid var(--line); border-radius: .75rem; background: var(--card) }
section, details, footer { margin-top: 1rem }
summary { cursor: pointer }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 1px }

.tiles { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.5rem 0 0 }
.tiles div { flex: 1 1 8.5rem; padding: .9rem 1rem }
.tiles div:first-child { flex-basis: 14rem }
td small, th small { white-space: nowrap }
dt, dd, small { margin: 0; color: var(--quiet); font-size: .8125rem }
dd b { color: var(--ink); font-size: 1.9rem; font-weight: 600; line-height: 1.25 }

.pixels { display: grid; gap: 3px; margin-top: 1rem; color: var(--quiet); font-size: .75rem }
.pixels div { display: grid; grid-template-columns: 2.6rem repeat(31, minmax(0, 1fr)); gap: 3px; align-items: center }
.pixels h3 { margin: .5rem 0 0; font-size: inherit }
.ruler { text-align: center }
.cell { display: block; width: 100%; aspect-ratio: 1; padding: 0; border: 0; border-radius: 22%; background: var(--empty) }
button.cell { cursor: pointer }
.cell.later { background: none; box-shadow: inset 0 0 0 1px var(--empty) }
.cell.self { background: var(--shade) }
.cell.relayed { background: linear-gradient(135deg, var(--shade) 55%, var(--empty) 55%) }
.cell.estimate { background: radial-gradient(closest-side, var(--shade) 62%, var(--empty) 68%) }
.cell[aria-current] { outline: 2px solid var(--ink); outline-offset: 1px }
output { display: block; min-height: 3em; margin-top: .75rem; font-size: .875rem; overflow-wrap: anywhere }
.key { display: flex; flex-wrap: wrap; gap: .25rem 1.1rem; margin-top: .75rem; --shade: var(--quiet) }
.key > span { display: inline-flex; gap: .3rem; align-items: center }
.key .cell { width: .95rem }

svg { display: block; overflow: visible }
.plot { width: calc(100% - 2.5rem); height: 12rem; margin: 1.25rem .75rem 2rem 1.75rem; --shade: var(--g) }
.plot.short { height: 7rem }
text { fill: var(--quiet); font-size: .75rem }
line { stroke: var(--line) }
.trend { fill: none; stroke: var(--ink); stroke-width: 1.5; stroke-linejoin: round; opacity: .65; vector-effect: non-scaling-stroke }
.trend.estimate { stroke-dasharray: 4 4 }
.mark { fill: var(--shade) }
.mark.fill, .mark .ring { fill: var(--card); stroke: var(--shade); stroke-width: 1.25 }
.bars { fill: var(--accent) }
.plot .bars { fill: var(--xp) }
.bars .none { fill: var(--line) }

.scroll { overflow-x: auto }
table { width: 100%; margin-top: .75rem; border-collapse: collapse; font-size: .875rem }
th, td { padding: .4rem .5rem; border-top: 1px solid var(--line); font-weight: 400; text-align: left; vertical-align: top }
thead th { border: 0; color: var(--quiet); font-size: .8125rem }
tr > :first-child { padding-left: 0 }
.days td, .days th { white-space: nowrap }
.days.quoting td:last-child { min-width: 12rem; white-space: normal; overflow-wrap: anywhere }
.trackers { margin: .75rem 0 0; padding: 0; list-style: none }
.trackers li { display: grid; grid-template-columns: 8rem 1fr 15rem; gap: .25rem 1rem; align-items: center; padding: .5rem 0;
  border-top: 1px solid var(--line); overflow-wrap: anywhere; break-inside: avoid }
.trackers svg { width: 100%; height: 1.6rem }

@media screen and (max-width: 40rem) {
  body { padding: 1.5rem .75rem }
  section, details { padding: 1rem .75rem }
  th, td { padding-inline: .2rem }
  .pixels.year { grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 2px; font-size: .625rem; text-align: center }
  .pixels.year div { grid-template: 1rem repeat(31, 1.25rem) / minmax(0, 1fr); gap: 2px; white-space: nowrap }
  .pixels.year .cell { height: 100%; aspect-ratio: auto }
  .pixels:not(.year) div { grid-template-columns: 2rem repeat(16, minmax(0, 1fr)) }
  .pixels:not(.year) div > :nth-child(16n + 2) { grid-column: 2 }
  .pixels:not(.year) .ruler, .minor { display: none }
  .pixels:has([aria-current]) + output { position: sticky; bottom: 0; padding: .5rem 0; background: var(--card) }
  .plot.dense .mark > * { transform: scale(.65) }
  .trackers li { grid-template-columns: 1fr auto }
  .trackers svg { grid-area: 2 / 1 / 3 / 3 }
}
@page { margin: 14mm }
@media print {
  :root { --page: #fff; font-size: 10pt }
  body { max-width: none; padding: 0 }
  section { padding: .75rem 1rem }
  th, td { padding-block: .15rem }
  .plot { height: 9rem }
  .plot.short { height: 5rem }
  .trackers li { padding: .2rem 0 }
  section, tr { break-inside: avoid }
  details { padding: 0; border: 0 }
  summary { list-style: none; break-after: avoid }
  output, details:not([open]) { display: none }
  .cell[aria-current] { outline: 0 }
  .scroll { overflow: visible }
  .days { font-size: .75rem }
  .days small { display: block; font-size: .65rem }
}`
