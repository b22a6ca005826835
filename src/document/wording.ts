/** What a text says, apart from how a formatter has laid it out. */

const LAYOUT: [RegExp, string | ((match: string) => string)][] = [
  [/^[ \t]*\|[-:| \t]+$/gm, ''], // a table's rule
  [/^(?:[ \t]*>)+/gm, ''],
  // Wrapping may move a tag to the start of a line, where a linter puts a space into it.
  [/^[ \t]*# (?=[a-z\u3040-\u9fff])/gm, '#'],
  [/^[ \t]*#{1,6}(?=[ \t]).*/gm, (heading) => heading.toLowerCase().replace(/[ #.,;:!。，；：！]{1,9}$/, '')],
  [/^[ \t]*(?:[-*+]|\d{1,9}[.)])(?=[ \t])|^[ \t]*#+(?!\S)|^[ \t]*(?:[-=][ \t]*){3,}$/gm, ''],
  [/<((?:https?:\/\/|[\w.+-]{1,64}@)[^\s<>]{1,2000})>/g, '$1'],
  [/[*_\\]/g, ''],
  [/~~~/g, '```'],
  [/[‘’]/g, "'"],
  [/[“”]/g, '"'],
  [/…|\. \. \./g, '...'],
  [/\s+/g, ' '],
  [/ ?([|[\]\u3000-\u9fff\uff00-\uffef]) ?/g, '$1'],
]

/** The same before and after Prettier, markdownlint or Obsidian Linter. Only for comparing. */
export const wordingOf = (text: string): string =>
  LAYOUT.reduce(
    (rest, [pattern, to]) => (typeof to === 'string' ? rest.replace(pattern, to) : rest.replace(pattern, to)),
    text.replace(/\r\n?/g, '\n'),
  ).trim()

/** With its tables as etrace writes them: a formatter pads the cells. */
export const withCompactTables = (text: string): string =>
  text.replace(/^\|.*\|$/gm, (row) => {
    const cells = row.slice(1, -1).split(/(?<!\\)\|/)
    return `| ${cells.map((cell) => cell.trim().replace(/^-{3,}$/, '---')).join(' | ')} |`
  })
