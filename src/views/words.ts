import type { Ui, View } from '../terminal/ui.ts'

/** The person's words, where a line of `note add` hangs from its time. */
export const wordsView = (text: string, ui: Ui): View =>
  text.split('\n').map((line) => {
    const [, time, words] = /^- (\d\d:\d\d) (.*)/.exec(line) ?? []
    const bar = ui.accent('  ┃ ')
    return time ? ui.hang(`${bar}${ui.dim(time)} `, words ?? '', `${bar}      `) : ui.quote(line)
  })
