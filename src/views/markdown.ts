/** A page of the manual in the terminal. It knows only the Markdown that our own pages use. */

import type { Ui, View } from '../terminal/ui.ts'

const BLOCK = /^```.*\n[\s\S]*?^```$|^(?:(?!```).+\n?)+/gm

export function markdownView(markdown: string, ui: Ui): View {
  const inline = (text: string) =>
    text
      .replace(/\s*\n\s*/g, ' ')
      .replace(/`([^`]+)`|\*\*([^*]+)\*\*|!?\[([^\]]+)\]\([^)]+\)/g, (_, code, strong, label) =>
        code ? ui.accent(code) : strong ? ui.bold(strong) : label.replaceAll('`', ''),
      )
  const cells = (row: string) =>
    row
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => inline(cell.trim().replaceAll('\\|', '|')))

  function blockView(block: string): View {
    const lines = block.trimEnd().split('\n')
    const [, marks, heading = ''] = /^(#{1,6}) (.+)/.exec(block) ?? []
    if (marks) {
      const rest = lines.slice(1).join('\n')
      return [marks === '#' ? ui.header(inline(heading)) : ui.bold(inline(heading)), rest !== '' && blockView(rest)]
    }
    if (block.startsWith('```')) return lines.slice(1, -1).map((line) => ui.hang(ui.dim('  │ '), line))
    // A table's cells are sentences, so each row is set as an item and nothing is cut to fit.
    if (block.startsWith('|')) {
      const [titles = [], , ...rows] = lines.map(cells)
      const labelled = (cell: string, at: number) =>
        titles.length > 2 ? `${ui.dim(`${titles[at + 1]}:`)} ${cell}` : cell
      return rows.map(([first = '', ...rest]) => [
        ui.bullet(ui.bold(first)),
        rest.map((cell, at) => cell !== '' && ui.hang('    ', labelled(cell, at))),
      ])
    }
    return block.split(/\n(?=(?:-|\d+\.) )/).map((part) => {
      const [opener = '', mark] = /^(-|\d+\.) /.exec(part) ?? []
      return ui.hang(mark ? `  ${mark === '-' ? '•' : mark} ` : '  ', inline(part.slice(opener.length).trim()))
    })
  }

  return (markdown.match(BLOCK) ?? []).map((block, at) => [at > 0 && '', blockView(block)])
}
