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
h2 { margin: 0; font-size: 1.1rem; font-weight: 600 }
p { margin: .25rem 0 0; color: var(--quiet); font-size: .875rem }
header p:first-child { color: var(--accent); font-weight: 600; letter-spacing: .1em; text-transform: uppercase }
h3 { margin: 0; font-size: .95rem; font-weight: 600; overflow-wrap: anywhere }
p b, th b { color: var(--ink); font-weight: 600 }
section, .card, .tiles div { padding: 1.25rem; border: 1px solid var(--line); border-radius: .75rem; background: var(--card) }
section, .card, footer { margin-top: 1rem }
summary { padding-block: .65rem; cursor: pointer }
details.card { padding-block: .5rem }
.card > summary { font-size: 1.1rem; font-weight: 600 }
blockquote { margin: .75rem 0 0; padding-left: .9rem; border-left: 3px solid var(--accent); break-inside: avoid }
time { color: var(--quiet); font-size: .8125rem; white-space: nowrap }
.typed { white-space: pre-wrap; overflow-wrap: anywhere }
[hidden] { display: none !important }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 1px }

.tiles { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1.5rem 0 0 }
.tiles div { flex: 1 1 8.5rem; padding: .9rem 1rem }
.tiles div:first-child { flex-basis: 14rem }
td small, th small { white-space: nowrap }
h3 small { font-weight: 400 }
dt, dd, small { margin: 0; color: var(--quiet); font-size: .8125rem }
dd b { color: var(--ink); font-size: 1.9rem; font-weight: 600; line-height: 1.25 }

.key { display: flex; flex-wrap: wrap; gap: .25rem 1.1rem; margin-top: .75rem; --shade: var(--quiet) }
.key > span { display: inline-flex; gap: .3rem; align-items: center }

svg { display: block; overflow: visible }
.plot { width: calc(100% - 2.5rem); height: 12rem; margin: 1.25rem .75rem 2rem 1.75rem; --shade: var(--g) }
.plot.short { height: 7rem }
text { fill: var(--quiet); font-size: .75rem }
line { stroke: var(--line) }
.trend { fill: none; stroke: var(--ink); stroke-width: 1.5; stroke-linejoin: round; opacity: .65; vector-effect: non-scaling-stroke }
.trend.estimate { stroke-dasharray: 4 4 }
.mark { fill: var(--shade) }
.mark.fill, .mark .ring { fill: var(--card); stroke: var(--shade); stroke-width: 1.25 }
.plot.short rect { fill: var(--xp) }
.plot.small { width: calc(100% - 3.75rem); height: 4.5rem; margin: .9rem .75rem 1.6rem 3rem; fill: var(--accent) }
.plot.small.flat { height: 1.25rem }
.small .trend { stroke: var(--accent) }
.missed { stroke: var(--ink); stroke-width: 1.5 }
.flag line { stroke: var(--xp); stroke-width: 1.5; stroke-dasharray: 3 3 }
.flag text { fill: var(--ink); font-weight: 600 }
.flags { margin: .5rem 0 0; padding-left: 1.5rem; font-size: .875rem; overflow-wrap: anywhere }

.scroll { overflow-x: auto }
table { width: 100%; margin-top: .75rem; border-collapse: collapse; font-size: .875rem }
th, td { padding: .4rem .5rem; border-top: 1px solid var(--line); font-weight: 400; text-align: left; vertical-align: top }
thead th { border: 0; color: var(--quiet); font-size: .8125rem }
tr > :first-child { padding-left: 0 }
.days td, .days th { white-space: nowrap }
.trackers { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 19rem), 1fr)); gap: 0 2rem }
figure { display: grid; grid-row: span 3; grid-template: subgrid / minmax(0, 1fr); margin: .9rem 0 0; padding-top: .75rem;
  border-top: 1px solid var(--line); overflow-wrap: anywhere; break-inside: avoid }

@media screen and (max-width: 40rem) {
  body { padding: 1.5rem .75rem }
  section, .card { padding: 1rem .6rem }
  th, td { padding-inline: .2rem }
  .minor { display: none }
  .plot.dense .mark > * { transform: scale(.65) }
}
@page { margin: 14mm }
@media print {
  :root { --page: #fff; font-size: 10pt }
  body { max-width: none; padding: 0 }
  section { padding: .75rem 1rem }
  th, td { padding-block: .15rem }
  .plot { height: 9rem }
  .plot.short { height: 5rem }
  .plot.small { height: 3.5rem }
  section, tr { break-inside: avoid }
  section.long { break-inside: auto }
  h2, h2 + p, summary { list-style: none; break-after: avoid }
  details.card { padding: 0; border: 0 }
  .card:not([open]) { display: none }
  .scroll { overflow: visible }
  table.days { font-size: .75rem }
}`

export const APPOINTMENT_STYLE = `
blockquote { display: grid; grid-template-columns: 3.6rem minmax(0, 1fr); align-items: baseline }
.changes { table-layout: fixed; overflow-wrap: anywhere; break-inside: avoid }
.changes th:first-child { width: 36% }
@media print {
  :root { font-size: 9.5pt }
  h1 { font-size: 1.8rem }
  section { margin-top: .9rem; padding: 0; border: 0 }
  blockquote, table, figure { margin-top: .4rem }
  .plot { height: 8rem }
  .flags { columns: 2 }
}`

/** The days, the notes and the reader. A target is at least 44 pixels high, and as wide under a finger. */
export const READING_STYLE = `
.button { display: inline-flex; gap: .6rem; align-items: center; min-height: 2.75rem; margin-top: .75rem; padding: .3rem .9rem;
  border: 1px solid var(--line); border-radius: .6rem; background: var(--card); color: inherit; font: inherit; font-size: .875rem;
  text-align: left; text-decoration: none; cursor: pointer }
.extremes { display: flex; flex-wrap: wrap; column-gap: .75rem }
blockquote.ai { border-left: 3px dashed var(--g) }

.cell { display: block; flex: none; width: 100%; aspect-ratio: 1; padding: 0; border: 0; border-radius: min(22%, .5rem); background: var(--empty) }
button.cell { cursor: pointer }
.cell.later { background: none; box-shadow: inset 0 0 0 1px var(--empty) }
.cell.self { background: var(--shade) }
.cell.relayed { background: linear-gradient(135deg, var(--shade) 55%, var(--empty) 55%) }
.cell.estimate { background: radial-gradient(circle closest-side, var(--shade) 62%, var(--empty) 68%) }
.cell b { position: absolute; top: 2px; left: 2px; min-width: 1.15rem; border-radius: .35rem; background: var(--card); color: var(--ink);
  font: .6875rem/1.05rem system-ui, sans-serif }
.key .cell, .button .cell, .note .cell { width: .95rem }
output { display: block; margin-top: .75rem; color: var(--quiet); font-size: .875rem }

.calendar { display: grid; grid-template-columns: repeat(7, minmax(0, 1fr)); gap: 3px; margin-top: 1rem; text-align: center }
.calendar .cell { position: relative; grid-column-start: var(--weekday); height: 2.9rem; aspect-ratio: auto }
.pixels { display: grid; gap: 3px; margin-top: 1rem; color: var(--quiet); font-size: .75rem }
.pixels div { display: grid; grid-template-columns: 2.6rem repeat(31, minmax(0, 1fr)); column-gap: 3px; align-items: center }
.ruler { text-align: center }
.month .cell { grid-column-start: var(--day) }
.month small, .month b { display: none }

.year, .group, .note { border-top: 1px solid var(--line) }
.key + .year { margin-top: .75rem }
.year > summary { display: grid; grid-template-columns: 2.6rem minmax(0, 1fr) 17rem; gap: .25rem .75rem; align-items: center }
.year > summary span { display: grid; grid-template-columns: repeat(12, 1fr); gap: 3px }
.year > summary .cell { height: 1.6rem; aspect-ratio: auto }
.year .pixels { margin: 0 0 1rem }

search { display: block; margin: .75rem 0 }
search input { width: 100%; min-height: 2.75rem; padding: 0 .75rem; border: 1px solid var(--quiet); border-radius: .6rem;
  background: var(--page); color: inherit; font: inherit }
.group .group { margin-left: 1rem }
.note > summary { display: flex; gap: .6rem; align-items: center; min-height: 2.75rem; font-size: .875rem }
.note time { flex: none; min-width: 5.2rem }
.note summary span { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.note[open] summary span { display: none }
article { max-width: 42rem; padding-bottom: .75rem; overflow-wrap: anywhere }
article p, article ul, article ol, article h4, article pre { margin: .6rem 0 0; color: inherit; font-size: 1rem; white-space: normal }
article pre { font-size: .875rem; white-space: pre-wrap }
article ul, article ol { padding-left: 1.25rem }
article img { display: block; max-width: 100%; max-height: 60vh; margin-top: .5rem; border-radius: .5rem }
article a { color: var(--accent) }
dialog { width: min(42rem, 100% - 1rem); max-width: none; max-height: 86vh; margin-top: 7vh; padding: 0; border: 1px solid var(--line);
  border-radius: .75rem; background: var(--card); color: inherit; overscroll-behavior: contain }
dialog::backdrop { background: #0008 }
dialog nav { position: sticky; top: 0; display: flex; align-items: center; padding: .5rem .5rem 0 1.25rem; background: var(--card) }
dialog h2 { flex: 1 }
dialog nav button { flex: none; width: 2.75rem; height: 2.75rem; border: 0; border-radius: .6rem; background: none; color: inherit;
  font-size: 1.5rem; cursor: pointer }
dialog > div { padding: 0 1.25rem 1rem }

@media screen and (max-width: 40rem) {
  .pixels div { grid-template-columns: 2rem repeat(31, minmax(0, 1fr)); column-gap: 1px }
  .ruler { font-size: .625rem }
  .year > summary { grid-template-columns: 2.6rem minmax(0, 1fr) }
  .year > summary small { grid-column: 2 }
  .calendar { gap: 1px }
  .note summary span { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; white-space: normal }
}
@media screen and (max-width: 40rem), screen and (pointer: coarse) {
  .pixels .month { min-height: 2.75rem; cursor: pointer }
  .month .cell { height: 2.25rem; aspect-ratio: auto; pointer-events: none }
  .pixels .month.open { grid-template-columns: repeat(7, minmax(0, 1fr)); gap: 1px; padding-bottom: .75rem; text-align: center }
  .month.open > span { grid-column: 1 / -1; color: var(--ink); font-size: 1rem; font-weight: 600; line-height: 2.75rem; text-align: left }
  .month.open .cell { position: relative; grid-column-start: var(--weekday); height: 2.9rem; pointer-events: auto }
  .month.open small, .month.open b { display: block }
}
@media print {
  output, search, header .button, dialog, .folded:not(:has([open])), .group:not([open]) { display: none }
  #notes { break-inside: auto }
  .calendar .cell { height: 1.8rem }
  .button, .note > summary { min-height: 0; padding-block: .15rem }
}`
