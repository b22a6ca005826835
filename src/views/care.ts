import type { Ui, View } from '../terminal/ui.ts'

export const careView = (care: string | undefined, ui: Ui): View =>
  care && [
    '',
    care.split('\n').map((line) => (line.startsWith('- ') ? ui.bullet(line.slice(2)) : line && ui.text(line))),
  ]
