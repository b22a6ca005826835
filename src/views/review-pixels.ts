/** Days as coloured cells in a terminal: a month's calendar, and a year in pixels. */

import { type Day, eachDay, lastOfMonth, weekday } from '../core/days.ts'
import { oneDecimal } from '../core/numbers.ts'
import { monthName } from '../core/wording.ts'
import type { Mood } from '../features/review/measures.ts'
import { MOOD_COLOURS, moodLevel } from '../features/review/page/shades.ts'
import { earlier, monthsOf } from '../features/review/period.ts'
import type { Review } from '../features/review/review.ts'
import { MARKS } from '../terminal/marks.ts'
import { widthOf } from '../terminal/text.ts'
import type { Ui, View } from '../terminal/ui.ts'

type Shade = Pick<Mood, 'P' | 'origin'>

const SIGNS = { self: ' ', relayed: '*', estimate: '~' }
const ORIGINS = { self: 'self-report', relayed: 'via an agent', estimate: 'estimate' }

/** Without colour, a step is a digit. */
const hasShades = (ui: Ui) => ui.chalk.level > 0

/** Two columns wide. */
export function moodCell({ P, origin }: Shade, ui: Ui): string {
  const level = moodLevel(P)
  return hasShades(ui) ? `${ui.chalk.hex(MOOD_COLOURS[level - 1] ?? '')(MARKS[origin])} ` : level + SIGNS[origin]
}

export const moodText = (mood: Shade, ui: Ui): string =>
  (hasShades(ui) ? moodCell(mood, ui) : '') + oneDecimal(mood.P) + (hasShades(ui) ? '' : SIGNS[mood.origin].trim())

export function moodKey(moods: Shade[], ui: Ui, ...more: string[]): View {
  const steps = [1, 2, 3, 4, 5].map((P) => moodCell({ P, origin: 'self' }, ui)).join('')
  const origins = (['self', 'relayed', 'estimate'] as const)
    .filter((origin) => moods.some((mood) => mood.origin === origin))
    .map((origin) => `${hasShades(ui) ? MARKS[origin] : `3${SIGNS[origin].trim()}`} ${ORIGINS[origin]}`)
  const scale = moods.length > 0 ? [ui.dim('low ') + steps + ui.dim('high')] : []
  const entries = [...scale, ...[...origins, ...more].map(ui.dim)]
  const fits = widthOf(entries.join('   ')) <= ui.width - 2
  return ui.text(
    ui.width < 68 ? entries.join('\n') : fits ? entries.join('   ') : `${entries[0]}\n${entries.slice(1).join('   ')}`,
  )
}

function inRows<T>(cells: T[], length: number): T[][] {
  return Array.from({ length: Math.ceil(cells.length / length) }, (_, row) =>
    cells.slice(row * length, (row + 1) * length),
  )
}

export interface CalendarDay {
  date: Day
  written: boolean
  mood: Shade | null
}

/** The month that starts on `first`, Monday to Sunday. */
export function calendar(first: Day, days: CalendarDay[], today: Day, ui: Ui): View {
  const byDate = new Map(days.map((day) => [day.date, day]))
  const cells = eachDay(first, lastOfMonth(first)).map((date) => {
    const day = byDate.get(date)
    const number = String(Number(date.slice(8))).padStart(2)
    const label = date === today ? ui.chalk.inverse(number) : day?.written ? number : ui.dim(number)
    const mark = day?.mood ? moodCell(day.mood, ui) : day?.written ? '• ' : '  '
    return `${label} ${mark}`
  })
  const gap = ui.width < 44 ? '' : ' '
  const weeks = inRows([...Array<string>(weekday(first)).fill('     '), ...cells], 7)
  const names = ['Mo', 'Tu', 'We', 'Th', 'Fr', 'Sa', 'Su'].map((name) => ui.dim(name.padEnd(5)))
  return [names, ...weeks].map((week) => `  ${week.join(gap)}`)
}

export function yearInPixels({ pixels, from, today }: Review, ui: Ui): View {
  const byDate = new Map(pixels.days.map((pixel) => [pixel.date, pixel]))
  const last = earlier(pixels.to, today)
  const spansYears = pixels.from.slice(0, 4) !== last.slice(0, 4)
  const isWide = ui.width >= 68
  const ruler = [1, 6, 11, 16, 21, 26].map((day) => String(day).padEnd(10)).join('')
  // The empty months before a journal began would push the rest off the screen.
  const months = monthsOf(earlier(from, pixels.days[0]?.date ?? from), last).map((first, at) => {
    const cells = eachDay(first, lastOfMonth(first)).map((date) => {
      const pixel = byDate.get(date)
      return pixel ? moodCell(pixel, ui) : date < pixels.from || date > last ? '  ' : ui.dim('· ')
    })
    const rows = inRows(cells, isWide ? 31 : 16).map((row) => row.join('').trimEnd())
    return [
      spansYears && (at === 0 || first.endsWith('01-01')) && `  ${first.slice(0, 4)}`,
      rows.map((row, index) => row !== '' && `  ${index === 0 ? ui.dim(monthName(first).slice(0, 3)) : '   '} ${row}`),
    ]
  })
  return [isWide && ui.dim(`      ${ruler}31`), months, moodKey(pixels.days, ui, '· no reading')]
}
