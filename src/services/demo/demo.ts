/** Sixty days of a fictional person, ending today. Running and sleeping well lift their mood, so `findings` finds something. */

import { addDays, type Day, isoWeek, weekday } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { clamp } from '../../core/numbers.ts'
import { addStarterRules } from '../../features/rules/rules.ts'
import { addJournalLine, timedLine } from '../../journal/add-line.ts'
import type { Transaction } from '../../journal/journal.ts'
import { G_CODES } from '../../journal/preset.ts'
import { addPersonsText } from '../../journal/write.ts'
import type { Context } from '../context.ts'
import { claimQuietRule, leaveLooseEnds, morningFeedback, QUIET_DAY } from './chains.ts'
import { chinese } from './chinese.ts'
import { english } from './english.ts'
import type { Scene, Script } from './script.ts'
import { asOf, loadStage, perform, type Stage } from './stage.ts'

const DAYS = 60
/** The laptop was shut, so these days have words but no estimates. */
const UNSCORED = [17, 18, 44]

interface LivedDay {
  date: Day
  scene: Scene
  sleep: number
  ran: boolean
  mood: number
  /** From -0.5 to 0.5, the same in every demo. */
  chance(): number
}

const level = (value: number) => clamp(Math.round(value), 1, 5)

function write(tx: Stage, script: Script, { date, scene, sleep, ran, mood, chance }: LivedDay, index: number): void {
  // Not through `note add`, whose result would read every staged note again for each line.
  const line = (at: string, text: string) => addJournalLine(asOf(tx, date, at), date, timedLine(at, text), true)
  line('07:40', `${script.mornings(sleep)[Number(sleep > 6) + Number(sleep > 7)]} #sleep:${sleep}h`)
  if (ran) line('08:25', `${script.runs[index % script.runs.length]} #run`)
  line('18:10', scene[0])
  if (index % 11 === 5) return
  const levels = [clamp(Math.round(mood * 2) / 2, 1, 5), level(2.4 + chance() * 2), level(mood + chance())]
  perform(asOf(tx, date, '18:15'), 'pad log', { mood: levels.join(' '), at: '18:15', date })
}

function score(tx: Stage, script: Script, { date, scene, sleep, ran, mood, chance }: LivedDay, isToday: boolean): void {
  const [source, headline, narrative] = scene
  const estimate = { provenance: 'model_inference', source, confidence: 'medium' }
  const moments = { morning: 3 + (sleep - 7) / 2 + Number(ran) / 2, noon: (3 + mood) / 2, afternoon: mood }
  const points = Object.entries(moments).map(([slot, P]) => ({
    date,
    slot,
    P: level(P),
    A: level(3 + chance() * 2),
    D: level(P + chance()),
    ...estimate,
  }))
  perform(tx, 'pad add', { points })
  const levels = tx.preset.xp.dimensions.map(({ id }) => [id, clamp(Math.round(mood - 1.4 + chance() * 2), 0, 4)])
  const events = isToday
    ? [{ event_id: 'first-commission', occurred_on: date, points: 15, title: script.milestone }]
    : []
  perform(tx, 'xp score', { date, levels: Object.fromEntries(levels), ordinary: Math.round(5 + chance() * 4), events })
  const items = G_CODES.map((code) => {
    const value = code === 'B1' ? sleep * 2 - 7.5 : 2.5 + mood + chance() * 2
    return { code, value: clamp(Math.round(value), 0, 10), ...estimate }
  })
  perform(tx, 'g predict', {
    date,
    items: !isToday && chance() > 0.3 ? items.filter(({ code }) => code !== 'E2') : items,
  })
  perform(tx, 'g report', { date })
  const xp = script.xp[Number(mood > 2.7) + Number(mood > 3.7)]
  for (const [block, text] of Object.entries({ headline, xp, narrative }))
    perform(tx, 'note write', { date, block, text })
}

function summarise(tx: Stage, script: Script, week: LivedDay[]): void {
  const byLift = week.toSorted((a, b) => b.scene[3] - a.scene[3])
  const [best, hardest] = [byLift[0], byLift.at(-1)]
  if (!best || !hardest || week.length < 7) return
  const cites = [best, hardest].map(({ date, scene }) => ({ date, quote: scene[0] }))
  perform(tx, 'summary write', {
    period: isoWeek(best.date),
    text: script.week(best.scene[2], hardest.scene[2]),
    cites,
  })
}

function keepInMind(tx: Stage, { memory, goal }: Script, date: Day): void {
  perform(tx, 'memory add', { kind: 'fact', text: memory.text, evidence: { date, quote: memory.quote } })
  perform(tx, 'remember', { text: goal, due: addDays(date, 1) })
}

function fill(tx: Stage): void {
  if (tx.noteDays().length > 0) {
    throw new EtraceError(
      'conflict',
      `demo: ${tx.root} has notes, and fiction must not mix with them`,
      'choose an empty --dir',
    )
  }
  const script = { en: english, zh: chinese }[tx.settings.language]
  const first = addDays(tx.clock.today, 1 - DAYS)
  let seed = 11
  const chance = () => {
    seed = (seed * 16807) % 2147483647
    return seed / 2147483647 - 0.5
  }
  addStarterRules(asOf(tx, first, '07:00'))
  addPersonsText(tx, first, 'user:journal', script.notice)
  const lived: LivedDay[] = []
  for (let index = 0; index < DAYS; index++) {
    const [date, isToday] = [addDays(first, index), index === DAYS - 1]
    const usual =
      index === QUIET_DAY
        ? script.scenes.find(([, , , lift]) => lift === 0.1)
        : script.scenes[(index * 7) % script.scenes.length]
    const scene = (!isToday && usual) || script.today
    const [sleep, ran] = [Math.round(14 + chance() * 6) / 2, isToday || chance() > 0.12]
    const mood = clamp(2.7 + scene[3] * 0.7 + Number(ran) + (sleep - 7) * 0.35 + chance() * 0.4, 1, 4.6)
    const day = { date, scene, sleep, ran, mood, chance }
    lived.push(day)
    const evening = asOf(tx, date, '19:30')
    write(tx, script, day, index)
    morningFeedback(tx, script, index, date)
    if (!UNSCORED.includes(index)) score(evening, script, day, isToday)
    if (index === QUIET_DAY) claimQuietRule(evening, date, scene[2])
    if (isToday) leaveLooseEnds(evening, script, date)
    else if (weekday(date) === 6) {
      perform(asOf(tx, date, '22:15'), 'audit weekly', {})
      summarise(asOf(tx, date, '22:20'), script, lived.slice(-7))
    }
  }
  keepInMind(asOf(tx, tx.clock.today, '19:35'), script, tx.clock.today)
}

/** What fills a new journal, within the transaction that makes it. */
export async function demoFiller(context: Context): Promise<(tx: Transaction) => void> {
  const stage = await loadStage(context)
  return (tx) => fill(stage(tx))
}
