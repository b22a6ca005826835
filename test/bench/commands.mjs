// The everyday commands, each with its limit at ten years. `flat` ones must not slow down with history.
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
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

/** A command that gives back the whole history is measured for its memory, so one round will do. */
const whole = (name, ...flags) => ({ name: `${name}, everything`, rounds: 1, args: [...name.split(' '), ...flags] })

export const commands = (root) => [
  { name: 'note add', limit: 3, flat: true, args: (round) => ['note', 'add', `Line ${round} #run`] },
  { name: 'pad add', limit: 3, flat: true, args: ['pad', 'add', '-'], input: pad },
  { name: 'xp score', limit: 3, flat: true, args: ['xp', 'score', '-'], input: xp },
  { name: 'g predict', limit: 3, flat: true, args: ['g', 'predict', '-'], input: g },
  {
    name: 'note write',
    limit: 3,
    flat: true,
    args: ['note', 'write', date, 'headline', '-'],
    input: (round) => `Day ${round}`,
  },
  { name: 'note show', limit: 3.5, flat: true, args: ['note', 'show'] },
  { name: 'note show --pretty', limit: 3.5, flat: true, args: ['note', 'show', '--pretty'] },
  { name: 'note context', limit: 3.5, flat: true, args: ['note', 'context'] },
  { name: 'rules list', limit: 3.5, flat: true, args: ['rules', 'list'] },
  { name: 'g chart', limit: 3.5, flat: true, args: ['g', 'chart'] },
  { name: '--help', limit: 3.5, flat: true, args: ['--help'] },
  { name: 'schedule tick, idle', limit: 3.5, flat: true, args: ['schedule', 'tick'] },
  { name: 'feedback ingest', limit: 5, args: ['feedback', 'ingest'], before: (round) => typeFeedback(root, round) },
  { name: 'g report', limit: 5, args: ['g', 'report'] },
  { name: 'audit weekly', limit: 5, args: ['audit', 'weekly'] },
  { name: "a day's batch", limit: 5, args: ['batch', '-'], input: wholeDay },
  { name: 'note search', limit: 8, args: ['note', 'search', 'kingfisher'] },
  { name: "a year's review", limit: 8, args: ['review', '--from', '2025-07-01', '--to', date] },
  {
    name: 'pad add, cache deleted',
    limit: 12,
    slow: true,
    args: ['pad', 'add', '-'],
    input: pad,
    before: () => rmSync(join(root, '.etrace/cache'), { recursive: true, force: true }),
  },
  { name: 'findings', slow: true, args: ['findings'] },
  { name: 'validate', limit: 18, slow: true, args: ['validate'] },
  whole('pad list'),
  whole('g list'),
  whole('note list', '--from', '1900-01-01'),
  whole('g chart', '--days', '36600'),
  whole('export', '--out', 'export.json'),
]
