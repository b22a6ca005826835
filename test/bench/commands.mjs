// The commands, each with its `limit` at ten years and, if it has one, at a `hundred`. A `flat` one must not slow down
// with history. Some are also run `inVault`, and one that is `recent` is unknown to release 1.0.0.
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { LAST_DAY as date, G_CODES, XP_CAPS } from './history.mjs'

const estimate = (round) => ({ provenance: 'model_inference', source: `round ${round}`, confidence: 'medium' })
const pad = (round, slots = ['noon']) => ({
  points: slots.map((slot) => ({ date, slot, P: round % 5, A: 3, D: 2, ...estimate(round) })),
})
const xp = (round) => ({
  date,
  ordinary: round % 10,
  levels: Object.fromEntries(Object.keys(XP_CAPS).map((id) => [id, round % 4])),
})
const g = (round) => ({
  date,
  items: G_CODES.slice(1).map((code) => ({ code, value: round % 10, ...estimate(round) })),
})
const write = (block, round) => ({
  command: 'note write',
  input: { date, block, text: `The ${block} of round ${round}.` },
})

const wholeDay = (round) => ({
  operations: [
    { command: 'pad add', input: pad(round, ['morning', 'noon', 'afternoon']) },
    { command: 'xp score', input: xp(round) },
    { command: 'g predict', input: g(round) },
    ...['headline', 'xp', 'narrative'].map((block) => write(block, round)),
  ],
})

function typeFeedback(root, round) {
  const path = join(root, 'journal', `${date}.md`)
  const next = '<!-- trace:ai:pad -->'
  writeFileSync(path, readFileSync(path, 'utf8').replace(next, `Remark number ${round}.\n\n${next}`))
}

const recall = {
  ...{ hundred: 15, megabytes: [100, 150], recent: true },
  args: ['recall', 'When did I see a kingfisher at the harbour?'],
}

const row = (name, limit, more) => ({ name, limit, args: name.split(' '), ...more })
const daily = (name, limit, more) => row(name, limit, { flat: true, inVault: true, ...more })
const fromStdin = (name, limit, input) => daily(name, limit, { args: [...name.split(' '), '-'], input })
/** A command that gives back the whole history takes long enough for three rounds to do. */
const whole = (name, flags = [], more = {}) => ({
  name: `${name}, everything`,
  rounds: 3,
  args: [...name.split(' '), ...flags],
  ...more,
})
const lastYear = ['--from', '2025-07-01', '--to', date]

export const commands = [
  daily('note add', 2.6, { args: (round) => ['note', 'add', `Line ${round} #run`] }),
  fromStdin('xp score', 2.6, xp),
  fromStdin('g predict', 2.6, g),
  daily('note write', 2.6, {
    args: ['note', 'write', date, 'headline', '-'],
    input: (round) => `The day of round ${round}`,
  }),
  daily('note show', 2.6),
  daily('rules list', 2.6),
  fromStdin('pad add', 3, pad),
  daily('pad log', 3, { args: (round) => ['pad', 'log', String(1 + (round % 5))] }),
  daily('note context', 3),
  row('note show --pretty', 3.5, { flat: true }),
  row('g chart', 3.5, { flat: true }),
  row('--help', 3.5, { flat: true }),
  row('schedule tick, idle', 3.5, { flat: true, args: ['schedule', 'tick'] }),
  row('feedback ingest', 3.5, { hundred: 10, before: (round, root) => typeFeedback(root, round) }),
  row('audit weekly', 3.5, { hundred: 10 }),
  row('g report', 5),
  row("a day's batch", 5, { args: ['batch', '-'], input: wholeDay }),
  row('note search', 4, { hundred: 12, args: ['note', 'search', 'kingfisher'] }),
  row('recall', 5, { ...recall, inVault: true }),
  row('recall after an edit', 5, {
    ...recall,
    before: (round, root) => appendFileSync(join(root, 'journal', `${date}.md`), `Line ${round}.\n`),
  }),
  row("a year's review", 5, { hundred: 6, args: ['review', ...lastYear] }),
  row("a year's track show", 5, { hundred: 6, recent: true, args: ['track', 'show', 'sleep', ...lastYear] }),
  row('pad add, cache deleted', 12, {
    ...{ slow: true, args: ['pad', 'add', '-'], input: pad },
    before: (_, root) => rmSync(join(root, '.etrace/cache'), { recursive: true, force: true }),
  }),
  row('findings', 8, { hundred: 40, slow: true }),
  row('validate', 16, { hundred: 80, slow: true }),
  whole('note list', ['--from', '1900-01-01'], { limit: 10, hundred: 60 }),
  whole('pad list'),
  whole('g list'),
  whole('g chart', ['--days', '36600']),
  whole('export', ['--out', 'export.json', '--force']),
  whole('note search --pretty', ['harbour', '--limit', '200000']),
]
