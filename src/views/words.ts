import { openingOf } from '../document/line-marks.ts'
import type { Ui, View } from '../terminal/ui.ts'

/** The person's words, where a line of `note add` hangs from its time. */
export const wordsView = (text: string, ui: Ui): View =>
  text.split('\n').map((line) => {
    const { time, length } = openingOf(line)
    const bar = ui.accent('  ┃ ')
    return time ? ui.hang(`${bar}${ui.dim(time)} `, line.slice(length + 6), `${bar}      `) : ui.quote(line)
  })
