import * as z from 'zod'
import { type Day, longDay } from '../core/days.ts'
import { refuseIfAny } from '../core/errors.ts'
import { DateArgument } from '../core/fields.ts'
import { currentG } from '../features/g/g.ts'
import { readRating } from '../features/ratings/rating-cells.ts'
import { rateDirectly } from '../features/ratings/ratings.ts'
import { withRatingsOf } from '../features/ratings/typed.ts'
import type { Journal } from '../journal/journal.ts'
import { G_CODES, type GCode, type GPreset } from '../journal/preset.ts'
import { LANGUAGES } from '../journal/settings.ts'
import { Cancelled, type Terminal } from '../terminal/terminal.ts'
import { harmless } from '../terminal/text.ts'
import { askUntil } from '../views/ask-mood.ts'
import { gDay, gDayView } from '../views/g-day.ts'
import { mutation } from './declaration.ts'

const WITHDRAWN = '-'

/** By its code, or by a word of its name that no other item has. */
function itemNamed(typed: string, { items }: GPreset): GCode | undefined {
  const name = typed.toLowerCase()
  const named = G_CODES.filter((code) => {
    const labels = LANGUAGES.map((language) => items[code].label[language].toLowerCase())
    return [code.toLowerCase(), ...labels, ...labels.join(' ').split(/[ ,与]+/)].includes(name)
  })
  return named.length === 1 ? named[0] : undefined
}

function readPairs(typed: string, preset: GPreset): Map<GCode, number | undefined> {
  const [values, problems] = [new Map<GCode, number | undefined>(), [] as string[]]
  const pairs = typed
    .normalize('NFKC')
    .replace(/\s*[=:]\s*|(?<=\b[BE][1-4])\s+(?=\d)/gi, '=')
    .split(/[,;]?\s+|[,;](?=\p{L}|$)/u)
  for (const pair of pairs.filter(Boolean)) {
    const [name = '', ...given] = pair.split('=')
    const [code, cell] = [itemNamed(name, preset), given.join('=')]
    const value = readRating(cell, 10)
    if (!code) problems.push(`ratings: ${JSON.stringify(name)} is no item`)
    else if (values.has(code)) problems.push(`${code}: given twice`)
    else if (value === undefined && cell !== WITHDRAWN)
      problems.push(`${code}: must be a number within 0-10, got ${JSON.stringify(cell)}`)
    else values.set(code, value)
  }
  if (typed.trim() === '') problems.push('ratings: required')
  const items = G_CODES.map((code) => `${code} ${preset.items[code].label.en}`).join(', ')
  refuseIfAny(problems, `type them as in "etrace rate B1=6 B2=4"; the items are ${items}`)
  return values
}

function itemsToAsk(folder: Journal, day: Day) {
  const [{ language }, [current]] = [folder.settings, currentG(withRatingsOf(folder, day), day)]
  return G_CODES.map((code) => {
    const { label, anchors } = folder.preset.g.items[code]
    const levels = (['0-2', '5', '8-10'] as const).map((level): [string, string] => [
      level,
      harmless(anchors[level][language]),
    ])
    return { code, label: harmless(label[language]), levels, own: current?.ratings?.[code]?.value }
  })
}

async function askItems(terminal: Terminal, day: Day, items: ReturnType<typeof itemsToAsk>): Promise<string> {
  const { ui } = terminal
  const isAnswer = (answer: string) => ['', WITHDRAWN].includes(answer) || readRating(answer, 10) !== undefined
  const answers: string[] = []
  terminal.say(...ui.header('Rate the day', longDay(day)), ...ui.remark('Enter skips. Ctrl-C keeps what you gave.'))
  try {
    for (const [at, { code, label, levels, own }] of items.entries()) {
      terminal.say('', `${ui.bold(label)} ${ui.dim(`· ${at + 1} of ${items.length}`)}`, ...ui.fields(levels))
      const question = own === undefined ? '0-10:' : `0-10 (now ${own}):`
      const answer = await askUntil(terminal, question, isAnswer, 'Type a number from 0 to 10, or Enter to skip.')
      if (answer) answers.push(`${code}=${readRating(answer, 10) ?? WITHDRAWN}`)
    }
  } catch (error) {
    if (!(error instanceof Cancelled) || answers.length === 0) throw error
  }
  if (answers.length === 0) throw new Cancelled()
  terminal.say('')
  return answers.join(' ')
}

export default mutation({
  summary: "Rate the day's stability and exploration yourself. With no RATINGS it asks, item by item",
  access: 'owner',
  input: z.strictObject({
    ratings: z.string().optional().describe('Items from 0 to 10, as B1=6 or sleep=6; B1=- takes one back'),
    date: DateArgument.optional(),
  }),
  positionals: ['ratings'],
  freeText: 'ratings',
  namesItsZone: true,
  examples: ['rate B1=6 B2=4', 'rate sleep=8 --date yesterday'],
  async ask({ ratings, date }, terminal, context) {
    if (ratings || !terminal.interactive) return {}
    const day = context.clock.day(date)
    const items = context.read((folder) => itemsToAsk(folder, day))
    return { date: day, ratings: await askItems(terminal, day, items) }
  },
  run(tx, input) {
    const date = tx.clock.day(input.date)
    const values = readPairs(input.ratings ?? '', tx.preset.g)
    if (date > tx.clock.today) refuseIfAny([`date: ${date} has not begun yet`])
    return { date, ...rateDirectly(tx, date, values), g: gDay(tx, date) }
  },
  view: ({ date, rated, withdrawn, g }, ui) => [
    rated.length > 0 && ui.done(`Rated ${rated.join(', ')} for ${longDay(date)}`),
    withdrawn.length > 0 && ui.done(`Took back ${withdrawn.join(', ')} for ${longDay(date)}`),
    rated.length + withdrawn.length === 0 && ui.done(`${longDay(date)} says this already`),
    g && ['', gDayView(g, ui)],
  ],
})
