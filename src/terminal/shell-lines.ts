import { widthOf } from './text.ts'

const WORD = /(?:'[^']*'|\\.|[^ '\\])+/gu

/** A command on lines of at most `width`, broken with backslashes, so that it still works when it is pasted. */
export function shellLines(command: string, width: number): string[] {
  const lines: string[] = []
  let line = ' '
  const fits = (text: string) => widthOf(line + text) <= width - 3
  for (const word of command.match(WORD) ?? []) {
    if (line.trim() !== '' && !fits(` ${word}`)) {
      lines.push(`${line} \\`)
      line = '   '
    }
    line += ' '
    let quoted = false
    for (const character of word) {
      // Inside a word there can be no indent, and a quotation has to be closed over the break.
      if (!fits(character) && (quoted || !line.endsWith('\\'))) {
        lines.push(`${line}${quoted ? "'" : ''}\\`)
        line = quoted ? "'" : ''
      }
      if (character === "'" && (quoted || !line.endsWith('\\'))) quoted = !quoted
      line += character
    }
  }
  return [...lines, line]
}
